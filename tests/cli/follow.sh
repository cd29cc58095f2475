#!/usr/bin/env bash
# show --follow, on logs that grow, shrink, rotate and appear.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

log=samples/logs/conv-tuning.log
columns=line,problem,candidates,fastest,fastest_ns,selected,selected_ns,loss_pct,status

# follow ARGUMENT...: prints to the file "followed" until stop.
follow() {
	: >followed
	"$PROFSIFT" show --follow --format csv "$@" >followed 2>complaints &
	follower=$!
}
# shellcheck disable=SC2016 # expanded at the exit
at_exit '[[ -z ${follower:-} ]] || kill "$follower"'

stop() {
	kill "$follower"
	check "it stops cleanly when told to" wait "$follower"
	follower=
}

printed() {
	grep -qF -- "$1" followed
}

# The pieces end anywhere, also inside a number. Each poll sees a few of them.
head -n 13 "$log" >growing.log
follow tuning --columns "$columns" growing.log
check "a complete problem is printed at once" eventually printed '1,conv'
RANDOM=7
size=$(wc -c <"$log")
for ((at = $(wc -c <growing.log); at < size; at += piece)); do
	piece=$((RANDOM % 900 + 1))
	tail -c "+$((at + 1))" "$log" | head -c "$piece" >>growing.log
	sleep 0.08
done
stop
check_eq "a log that grew in pieces gives the table of one reading" \
	"$("$PROFSIFT" show tuning --format csv --columns "$columns" "$log")" "$(<followed)"

iteration() {
	echo " iteration $1/ 99 | elapsed time per iteration (ms): 10.0 | TFLOPs: $2 |"
}

mkdir job
: >job/train.log
follow iterations --columns file,line,iteration,tflops job
iteration 1 100 >>job/train.log
check "an empty log is waited for" eventually printed ,1,100
printf ' iteration 2/ 99 | TFLOPs: 2' >>job/train.log
iteration 3 300 >job/other.log
check "a new file is found" eventually printed ,3,300
echo '00 |' >>job/train.log
check "an unfinished line is held back" eventually printed ,2,200
iteration 4 400 >job/train.log
check "a truncated log is read anew" eventually printed ,4,400
mv job/train.log rotated.log
{ iteration 5 500 && iteration 6 600; } >job/train.log
check "so is a rotated one" eventually printed ,6,600
stop
check_eq "each row is printed once" "$(
	cat <<-END
		file,line,iteration,tflops
		job/train.log,1,1,100
		job/other.log,1,3,300
		job/train.log,2,2,200
		job/train.log,1,4,400
		job/train.log,1,5,500
		job/train.log,2,6,600
	END
)" "$(<followed)"
check_eq "without a complaint" "" "$(<complaints)"

refuses "views of logs" show kernels --follow samples/baseline
refuses "cannot go with --sort" show tuning --follow --sort loss samples/logs

finish
