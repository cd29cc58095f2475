#!/usr/bin/env bash
# Findings and the overview, on jobs whose every time is known.
. "$(dirname "$0")/../lib.sh"
PATH=${PROFSIFT%/*}:$PATH

# job FILE OPTION...
job() {
	mkdir -p "$(dirname "$1")"
	python3 "$top/tests/data/make-job" "${@:2}" >"$1"
}

found() {
	cells kind,impact_ns,title show findings "$@"
}

job healthy/t.json
check_eq "a healthy run has no finding" "" "$(found healthy)"
check_status "and that is no error" 0 profsift show findings healthy
check_contains "it says what would tell more" "ncu --set full" out
check_eq "the columns" "set,kind,title,impact_ns,impact_pct,advice,command" \
	"$(profsift show findings --format csv healthy 2>err)"

job warm/t.json --warm-up 50000
check_eq "warm-up is none" "" "$(found warm)"
check_eq "unless it is asked for" "idle,50000000" "$(cells kind,impact_ns show findings --steps 0 warm)"

job little/t.json --loader 400
check_eq "nor is what costs under 5%" "" "$(found little)"

# No gap comes before the first work, so five of the six loads count.
job loader/t.json --loader 2500
check_eq "idle time names what the host was in" \
	"idle,12500000,2.08 ms a step (17%) idle while the host is in enumerate(DataLoader)" \
	"$(found loader)"

job launches/t.json --kernels 100 --kernel 10 --gap 30
check_eq "many short gaps are one finding" "idle" "$(cells kind show findings launches)"
check_contains "whose advice is to launch less" "CUDA graph" <(cells advice show findings launches)

job syncs/t.json --kernels 100 --kernel 10 --gap 30 --syncs 50
check_contains "or first to wait less" "cudaStreamSynchronize 50 times a step" \
	<(cells advice show findings syncs)

job fp32/t.json --name ampere_sgemm_128x64_tn --backward 1
check_eq "PyTorch's products without tensor cores" \
	"kernel,60000000,10.0 ms a step (80%) in FP32 library kernels that use no tensor cores" \
	"$(found fp32)"
job tf32/t.json --name sm80_xmma_gemm_f32f32_tf32f32_f32_tn_n_tilesize128x128x16 --backward 1
check_eq "TF32 uses them" "" "$(found tf32)"
job sgemm/t.json --name ampere_sgemm_128x64_tn
check_eq "a program that calls SGEMM itself means to" "" "$(found sgemm)"

job copies/t.json --copy 10000
check_eq "copies have their size, direction and rate" \
	"10.0 ms a step (50%) in copies that no kernel hides: 50.0 MB Memcpy HtoD (Pageable -> Device) at 5.00 GB/s" \
	"$(cells title show findings copies | tr -d '"')"
check_contains "pageable memory is named" "Pin the host's buffers" <(cells advice show findings copies)

job only-copies/t.json --copy 10000 --kernels 0 --loader 5000
check_eq "a program without kernels measures its copies" "" "$(found only-copies)"

job exposed/t.json --reduce 2500
check_eq "exposed communication" \
	"communication,15000000,2.50 ms a step (20%) in communication that no computing hides" \
	"$(found exposed)"

job late/a.json --rank 0 --reduce 4100
job late/b.json --rank 1 --reduce 100 --kernel 3500
job late/c.json --rank 2 --reduce 4100
check_eq "the wait for a straggler is not counted again as communication" \
	'straggler,24000000,"4.00 ms a step (28%) waiting for rank 1, which computes longer"' \
	"$(found late)"

job turns/a.json --rank 0 --reduce 4100 --odd-reduce 100
job turns/b.json --rank 1 --reduce 100 --odd-reduce 4100
job turns/c.json --rank 2 --reduce 2100
check_eq "a collective's transfer is the least that any rank spends in it" 600000 \
	"$(cells transfer_ns show devices turns | sort -u)"
check_eq "so ranks that are late by turns are no slow network" \
	"straggler,12000000,2.00 ms a step (17%) waiting for GPUs that come late by turns" \
	"$(found --steps 0-5 turns)"
job turns/c.json --rank 2 --reduce 2100 --steps 5
check_eq "collectives that do not pair up have none" "" "$(cells transfer_ns show devices turns | tr -d '"\n')"

job once/a.json --rank 0 --steps 1 --reduce 4100
job once/b.json --rank 1 --steps 1 --reduce 100
check_contains "one step cannot convict a rank" "Record several steps" <(cells advice show findings once)

for rank in 0 1; do
	job some/$rank.json --rank $rank --reduce 2500
done
check_contains "ranks that are not open may be waited for" "open all their traces" \
	<(cells advice show findings some)
job some/2.json --rank 2 --reduce 2500
check_contains "with all of them, waits are left out" "not counting waits" <(found some)

for rank in 0 1 2; do
	job trifle/$rank.json --rank $rank --loader 10000 --kernel $((rank ? 100 : 120))
done
check_eq "a GPU is not slow for a trifle of the span" ok "$(cells status show devices trifle | sort -u)"

job repeats/run1.json --reduce 4100
job repeats/run2.json --reduce 100 --kernel 3500
job repeats/run3.json --reduce 4100
check_eq "repeats do not wait for each other" "communication" "$(cells kind show findings repeats)"

job noisy/run1.json --kernel 2000
job noisy/run2.json --kernel 2500 --steps 9
job noisy/run3.json --kernel 3000
check_eq "noise is that of the mean step, however many steps a run has" \
	"noise,3 repeats differ by ±2.00 ms (20% of a step)" "$(cells kind,title show findings noisy)"

cp -R "$top/samples" samples
check_eq "a slow rank shows in sums too" straggler \
	"$(cells kind show findings --top 1 samples/ranks)"
check_eq "a log's slow picks, then its wrong winner" $'tuning,449000\ntuning,' \
	"$(cells kind,impact_ns show findings samples/logs)"
check_contains "a kernel far from its limits has its top stall" "top stall short_scoreboard" \
	<(cells title show findings samples/metrics)
check_contains "wasted accesses are blamed on their line" \
	"matmul_tiled: bank conflicts 16× at matmul.cu:28" <(cells title show findings samples/kernels)
check_status "summaries allow no finding" 0 profsift show findings samples/baseline
check_contains "and say what to capture" "capture a timeline" out
check_status "nor does a log of iterations" 0 profsift show findings samples/logs/training.log
check_eq "one set's findings leave the logs out" straggler \
	"$(cells kind show findings --set '^ranks$' samples)"
refuses "--range needs" show findings --range forward samples/baseline

impacts=$(cells impact_ns show findings . | grep .)
check_eq "findings of all sets are ranked together" "$(sort -rg <<<"$impacts")" "$impacts"

mv loader "it's a \$(job)"
while IFS= read -r command; do
	check_status "$command" 0 eval "$command --format csv"
	check "and gives rows" test "$(wc -l <out)" -gt 1
done < <(profsift show findings --format tsv --columns command . 2>err | tail -n +2)

job split/t.json --copy 1000 --reduce 2000 --gap 250
check_eq "the overview gives the step, its split and its phases" \
	"whole,step,14000000
split,compute,10000000
split,comm,2000000
split,copy,1000000
split,idle,1000000
phase,forward,10000000" "$(cells part,name,time_ns show overview split)"
job autograd/t.json --backward 6
check_eq "autograd's nodes are one phase" $'backward,15000000\nforward,10000000' \
	"$(cells name,time_ns show overview --where part==phase autograd)"
check_eq "a guessed step says so" "guessed step" \
	"$(job bare/t.json --unmarked 1 --kernels 1 && cells name show overview --top 1 bare)"
check_eq "sums are no split" "sum" "$(cells part show overview samples/baseline | sort -u)"

finish
