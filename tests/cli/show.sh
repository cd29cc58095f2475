#!/usr/bin/env bash
# The show command: every view of the samples, the formats, shaping, errors and outputs.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

for view in kernels api memory nvtx osrt; do
	check_golden "show/$view.txt" "$PROFSIFT" show "$view" samples/baseline
	check_golden "show/$view.csv" "$PROFSIFT" show "$view" --top 3 --format csv samples/baseline
done
for view in launches metrics stalls tuning candidates iterations runs notes; do
	check_golden "show/$view.txt" "$PROFSIFT" show "$view" --top 14 samples 2>/dev/null
	check_golden "show/$view.csv" "$PROFSIFT" show "$view" --top 3 --format csv samples 2>/dev/null
done
for format in tsv markdown json; do
	check_golden "show/kernels.$format" \
		"$PROFSIFT" show kernels --match 'fwd|Gelu' --format "$format" samples/baseline
done

# Means are over the runs that have the name, and shares over all the time of all runs.
make_summary app/report1_cuda_gpu_kern_sum.csv 'gemm()' 6000000 3 'scan()' 1000000 10
make_summary app/report2_cuda_gpu_kern_sum.csv 'gemm()' 10000000 5 'scan()' 1000000 10 \
	'Warm()' 2000000 1
check_cells "a set's statistics" name,runs,calls,total,run_sd,share,avg,median,imbalance \
	show kernels app <<-END
		gemm(),2,4,8000000,2828427,80,2000000,,1.25
		Warm(),1,1,2000000,,10,2000000,2000000,
		scan(),2,10,1000000,0,10,100000,,1
	END

# check_names DESCRIPTION NAMES OPTION...
check_names() {
	check_eq "$1" "$2" "$(cells name show kernels "${@:3}" app | xargs)"
}
check_names "numbers sort from the largest" 'scan() gemm() Warm()' --sort calls
check_names "or from the smallest" 'scan() Warm() gemm()' --sort total_ns:asc
check_names "a missing value sorts last going up" 'scan() gemm() Warm()' --sort run_sd:asc
check_names "and going down" 'gemm() scan() Warm()' --sort run_sd:desc
check_names "--top follows the sort" 'scan()' --sort calls --top 1
check_names "--rows picks positions" 'gemm() scan()' --rows 1,3-9
check_names "each --match adds rows" 'Warm() scan()' --match warm --match scan
check_names "--exclude drops rows" 'gemm()' --exclude 'warm|scan'
check_names "every --where must hold" 'Warm()' --where 'total>1.5ms' --where 'calls<2'
check_names "--exclude-run" 'gemm() scan()' --exclude-run report2
check_cells "--per-run" run,total show kernels --per-run --match gemm app <<-END
	report1,6000000
	report2,10000000
END
check_cells "--split and --set" total show kernels --split --set 2 --top 1 app <<<10000000
check_status "an --exclude-run that matches nothing" 0 "$PROFSIFT" show runs --exclude-run x app
check_contains "is pointed out" "--exclude-run matches no run in app" err
check_eq "standard input" 'gemm() scan()' \
	"$(gzip <app/report1_cuda_gpu_kern_sum.csv | cells name show kernels - | xargs)"

refuses "did you mean kernels?" show kernls app
refuses "did you mean --columns?" show kernels --colums name app
refuses "did you mean share_pct?" show kernels --columns shar app
refuses "did you mean base?" show kernels --group bse app
refuses "choose from text, csv" show kernels --format parquet app
refuses "name one of list, print, check" rules
refuses "did you mean 'profsift show kernels'?" kernels app
refuses "name a view" show
refuses "--top needs N" show kernels app --top
refuses "above zero" show kernels --top 0 app
refuses "not a comparison" show kernels --where total app
refuses "missing closing parenthesis" show kernels --match '(' app
refuses "No such file" show kernels absent
refuses "these have some: kernels, runs" show tuning app
refuses "the sets are: app" show kernels --set other app
refuses "--long does not apply" show kernels --long app
refuses "--merge does not apply" show tuning --merge samples/logs
refuses "cannot be used together" show kernels --merge --split app
check_status "--help" 0 "$PROFSIFT" show --help
check_contains "lists the views" event-cost out

cp -r app damaged
echo '1.0,many,1,1.0,1.0,1,1,0.0,bad()' >>damaged/report1_cuda_gpu_kern_sum.csv
check_status "a bad row costs only that row" 0 "$PROFSIFT" show kernels damaged
check_contains "and is named" "damaged/report1_cuda_gpu_kern_sum.csv:4: " err
refuses "--strict was given" show kernels --strict damaged

make_summary odd_cuda_gpu_kern_sum.csv '=SUM(A1)' 2 1 'a|b ""c"" \ &,*d*' 1 1
for format in csv tsv markdown json; do
	"$PROFSIFT" show kernels --columns name --format "$format" odd_cuda_gpu_kern_sum.csv
done >escaped
check_golden show/escaped.txt cat escaped
printf 'step \a\302\233 done\n' >bell.log
for format in text csv markdown json; do
	"$PROFSIFT" show matches --pattern 'step (.*)' --format "$format" bell.log
done >escaped
check_eq "all four formats print the row" 4 "$(grep -c 'done' escaped)"
check_eq "without its control characters" 0 "$(grep -c $'[\a\u009b]' escaped)"

for extension in csv tsv md json txt; do
	"$PROFSIFT" show kernels -o "table.$extension" app
	check "-o takes the format from .$extension" \
		cmp "table.$extension" <("$PROFSIFT" show kernels --format "$extension" app)
done
ln -s app/report1_cuda_gpu_kern_sum.csv link.csv
before=$(cat app/*)
refuses "one of the inputs" show kernels -o app/report1_cuda_gpu_kern_sum.csv app
refuses "one of the inputs" show kernels -o link.csv app
check_eq "the inputs are as they were" "$before" "$(cat app/*)"
refuses "cannot write" show kernels -o absent/table.csv app
if [[ -c /dev/full ]]; then
	refuses "No space left" show kernels -o /dev/full app
fi

finish
