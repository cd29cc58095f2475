#!/usr/bin/env bash
# Rule files, built in and the user's own, and --pattern.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

names=$("$PROFSIFT" rules list --format csv | tail -n +2 | cut -d, -f1)
check_eq "every rule file is built in" \
	"$(basename -s .rules "$top"/src/miner/rules/*.rules | sort)" "$(sort <<<"$names")"
for name in $names; do
	"$PROFSIFT" rules print "$name" >"$name.rules"
	check_status "the examples of $name give what they expect" 0 "$PROFSIFT" rules check "$name.rules"
	check "and it has some" grep -Eq ' [1-9][0-9]* example' out
done

cat >acme.log <<-'END'
	12:00:01 == shape 64x64 ==
	12:00:01 try tile8 took 40us at 2500 GF
	12:00:02 try tile16 took 20us at 5000 GF
	12:00:02 using tile8
	12:00:03 == shape 128x128 ==
	12:00:03 try tile8 took 90us at 4000 GF MISMATCH
	12:00:04 try tile16 took 0.1ms at 3600 GF
	12:00:04 using tile16
END
cat >acme.rules <<-'END'
	version: 1
	title: The Acme tuner

	problem:        == shape (?<label>\S+) ==
	candidate:      try (?<name>\S+) took (?<time>{NUM})(?<unit>[mu]s) at (?<gflops>{NUM}) GF(?<bad> MISMATCH)?
	selected close: using (?<name>\S+)

	example: try tile4 took 5us at 100 GF
	expect:  candidate | name=tile4 | time=5 | unit=us | gflops=100
END
columns=tool,problem,fastest,fastest_ns,fastest_tflops,selected,selected_ns,selected_tflops,loss
refuses "no report or log" show tuning acme.log
check_cells "nine lines describe a new tuner" "$columns" show tuning --rules acme.rules acme.log <<-END
	acme,64x64,tile16,20000,5,tile8,40000,2.5,100
	acme,128x128,tile16,100000,3.6,tile16,100000,3.6,0
END
check_golden rules/check.txt "$PROFSIFT" rules check acme.rules acme.log
refuses "one of the inputs" rules check acme.rules acme.log -o acme.log
refuses "one of the inputs" show tuning --rules acme.rules -o acme.rules acme.log

mkdir -p "$XDG_CONFIG_HOME/profsift/rules"
cp acme.rules "$XDG_CONFIG_HOME/profsift/rules/misa.rules"
check_cells "the user's folder is read" tool show tuning --top 1 acme.log <<<misa
refuses "no data for the tuning view" show tuning samples/logs
check "the user's file replaces the built-in one" cmp acme.rules <("$PROFSIFT" rules print misa)
rm -r "$XDG_CONFIG_HOME/profsift"

# check_rejected TEXT SED_SCRIPT: the rule file, with that change, is an error.
check_rejected() {
	sed "$2" acme.rules >bad.rules
	refuses "$1" rules check bad.rules
}
check_rejected "bad.rules:1: " 's/version: 1/version: 2/'
check_rejected "bad.rules:5: unknown" 's/^candidate/candidat/'
check_rejected "did you mean name?" 's/using (?<name>/using (?<nam>/'
check_rejected "bad.rules:8: " 's/time=5/time=6/'
check_rejected $'  using (?<name>\\S+))\n                    ^' '/^selected/s/$/)/'
refuses "did you mean misa?" rules print mesa

cat >steps.log <<-'END'
	step 1 took 1.5ms at 20 GB/s on a
	step 2 took 900us at 1.5 TB/s on 7
	other
	step 10 took 2s at 300 MB/s on b
END
pattern='step (\d+) took (?<time>\S+) at (?<rate>\S+ \S+) on (?<host>.*)'
check_cells "captures with units sort as quantities" line,capture1,time,rate,host \
	show matches --pattern "$pattern" --sort time:asc steps.log <<-END
		2,2,900000,1500000000000,7
		1,1,1500000,20000000000,a
		4,10,2000000000,300000000,b
	END
check_cells "and filter as such" line show matches --pattern "$pattern" --where 'rate<1GB/s' \
	steps.log <<<4
check_contains "a column is numeric only if every value is" '"host": "7"' \
	<("$PROFSIFT" show matches --pattern "$pattern" --format json steps.log)
check_cells "a pattern without captures gives the line" text \
	show matches --pattern '^oth' steps.log <<<other
refuses "no line matches" show matches --pattern absent steps.log
refuses "needs --pattern" show matches steps.log

printf '%s\n' 'n 8 tile 4: 1.5 GB/s' 'n 16 tile 4: 2 GB/s' 'n 8 tile 2: 3000 MB/s' 'n 16 tile 2: 1 GB/s' >rates.log
printf '%s\n' 'version: 1' 'joins: by-key' 'identifying: n' \
	'candidate: n (?<key>(?<n>\d+)) tile (?<tile>\d+): (?<value>{NUM} \S+)' >rates.rules
check_cells "further captures, joining by key, and a measurement that is no time" \
	problem,config,tile,fastest_value,unit show tuning --rules rates.rules rates.log <<-END
		n=8,tile=2,2,3000000000,B/s
		n=16,tile=4,4,2000000000,B/s
	END
echo 'better: lower' >>rates.rules
check_cells "the rule says which way is better" tile,vs_fastest_pct \
	show candidates --where n=8 --rules rates.rules rates.log <<<$'4,0\n2,100'

printf '%s\n' 'kernel  size  Min (us)' 'copy 8 1.5' 'warning: clock is low' 'copy 16 2.5 7' 'fill 8 3' >blanks.log
printf '%s\n' 'version: 1' 'time-unit: us' 'header results: (?<cols>kernel +size.*)' \
	'column name: kernel' 'column time: Min (us)' 'column size: size' >blanks.rules
check_cells "a table split on blanks" name,size,value show results --rules blanks.rules blanks.log \
	<<<$'copy,8,1500\nfill,8,3000'
check_eq "only the row that does not fit gets a note" "blanks.log:4" "$(grep -o 'blanks.log:[0-9]*' err)"

check_rejected "neither higher nor lower" '2a better: faster'
check_rejected "choose from label, name, config" '2a extract kernel: (?<tile>.)'
check_rejected "must capture (?<value>...)" '2a result: (?<name>.)'

printf 'version: 1\nmatch: %s\n' 'step (?<step>\d+) took (?<took>\S+)' >took.rules
printf 'version: 1\nmatch: %s\n' 'step (?<step>\d+) .* on (?<host>b)' >host.rules
check_cells "all match rules apply, and an export names the unit" step,took,took_unit,host \
	show matches --rules took.rules --rules host.rules --where 'step>1' steps.log <<-END
		2,900000,ns,
		10,2000000000,ns,
		10,,,b
	END
printf 'id=%s\n' 12345678901234567891 007 >ids.log
check_cells "an identifier is never rounded" id show matches --pattern 'id=(?<id>\d+)' ids.log \
	<<<$'12345678901234567891\n007'

# Backtracking that would take years.
printf 'try %060d! at\n' 0 >>acme.log
runaway='(*NO_START_OPT)(0|00|000)+\d? at$'
refuses "limit" show matches --pattern "$runaway" acme.log
printf '%s\n' 'ignore: try (?:0|00|000)+\d? at$' >>acme.rules
check_cells "a rule at PCRE2's limit leaves the others working" problem \
	show tuning --rules acme.rules acme.log <<<$'64x64\n128x128'
check_contains "and is reported" "acme.log:9: " err

finish
