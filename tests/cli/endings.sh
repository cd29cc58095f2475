#!/usr/bin/env bash
# However a command ends, it leaves no child or temporary file, and spares what is not its to replace.
. "$(dirname "$0")/../show.sh"

mkdir bin
PATH=$PWD/bin:$PATH
printf 'NVIDIA Tegra Profiler Report 2024@5@1\n\0\0\0\0' >run.nsys-rep
sqlite3 good.sqlite "CREATE TABLE StringIds(id, value); INSERT INTO StringIds VALUES (1, 'k');
	CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, \"end\", demangledName);
	INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 101, 1)"

# With HANG set, it writes half an export and waits for a child of its own.
cat >bin/nsys <<'END'
#!/usr/bin/env bash
while [[ $1 != --output ]]; do shift; done
echo export >>exports
cp good.sqlite "$2"
[[ -z ${HANG:-} ]] && exit
sleep 600 &
echo $! >child
wait
END
chmod +x bin/nsys

is_gone() {
	[[ ! -e /proc/$1 || $(ps -o stat= -p "$1") == Z* ]]
}

## Signals

for signal in TERM HUP USR1 ALRM; do
	rm -f child
	HANG=1 "$PROFSIFT" show kernels run.nsys-rep >out 2>err &
	eventually test -s child
	kill -s $signal $!
	wait $! 2>/dev/null
	status=$?
	check_eq "SIG$signal during an export ends the command" $signal "$(kill -l $status)"
	check "and nsys's children" eventually is_gone "$(<child)"
	check_eq "and leaves nothing" "" "$(find "$XDG_CACHE_HOME/profsift" -mindepth 1)$(<out)"
done

## The cache

shows "a report is converted" k,100 kernels name,total_ns run.nsys-rep
cached=$(echo "$XDG_CACHE_HOME"/profsift/*.sqlite)
for size in 0 100 5000 9000; do
	truncate -s $size "$cached"
	shows "an entry cut to $size bytes is made again" k,100 kernels name,total_ns run.nsys-rep
done
: >exports
shows "a sound one is read" k,100 kernels name,total_ns run.nsys-rep
check "and not made again" test ! -s exports

## Piped input

mkfifo pipe
"$PROFSIFT" show kernels - <pipe >out 2>err &
exec 3>pipe
cat good.sqlite >&3
has_copy() {
	compgen -G "$TMPDIR/profsift-input-*" >/dev/null
}
check "a pipe is copied" eventually has_copy
kill $!
wait $! 2>/dev/null
exec 3>&-
check_eq "and the copy goes with a signal" "" "$(ls -A "$TMPDIR")$(<out)"

## Following

iteration() {
	echo " iteration $1/ 40 | elapsed time per iteration (ms): 2289.3 |"
}
{ iteration 1 && iteration 2; } >train.log
timeout 60 "$PROFSIFT" show iterations --follow train.log | head -n 1 >out
check_eq "--follow ends with its reader, though the log is silent" 0 "${PIPESTATUS[0]}"

## Links

mkdir logged linked
cp good.sqlite logged/run.sqlite
sqlite3 logged/run.sqlite '.dbconfig no_ckpt_on_close on' 'PRAGMA journal_mode=wal' \
	'INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (201, 301, 1)' >/dev/null
ln -s ../logged/run.sqlite linked/run.sqlite
shows "a database's log is found beside the file itself" k,2 kernels name,calls linked

## Targets

kernel_csv 10,1,k >in.csv
echo keep >kept.csv
chmod 444 kept.csv
refuses "cannot write kept.csv: Permission denied" show kernels -o kept.csv in.csv
check_eq "a read-only file stays" keep "$(<kept.csv)"

mkdir real links
ln -s ../real/new.csv links/one.csv
ln -s links/one.csv two.csv
check_status "links to a file that is still to be made" 0 "$PROFSIFT" show kernels -o two.csv in.csv
check "are written through" test -L two.csv -a -L links/one.csv -a -s real/new.csv

ln -s loop.csv loop.csv
refuses "symbolic links" show kernels -o loop.csv in.csv

echo before >log
"$PROFSIFT" show kernels --format csv --columns name -o /dev/stderr in.csv 2>>log
check_eq "a descriptor's file is added to" "before name k" "$(xargs <log)"

finish
