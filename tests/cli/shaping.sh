#!/usr/bin/env bash
# --group-by, --pivot, --value and --extract, and sets side by side.
. "$(dirname "$0")/../lib.sh"

# summary FOLDER 'NAME TOTAL CALLS'...: a synthetic nsys summary.
summary() {
	local folder=$1 row name total calls
	shift
	mkdir -p "$folder"
	{
		echo 'Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name'
		for row; do
			read -r name total calls <<<"$row"
			echo "1,$total,$calls,$((total / calls)),$((total / calls)),$((total / calls / 2)),$((total * 2 / calls)),1,$name"
		done
	} >"$folder/app_cuda_gpu_kern_sum.csv"
}
summary sweep/size256_half 'gemm_a 900 9' 'gemm_b 1000 1' 'relu 100 10'
summary sweep/size1024_half 'gemm_a 1800 9' 'gemm_b 4000 1'
summary sweep/size1024_full 'gemm_a 3600 9' 'relu 400 10'
one=sweep/size256_half
sizes='set~size(?<size>\d+)_(?<type>\w+)'

csv() {
	"$PROFSIFT" "$@" --format csv 2>err
}

check_eq "sums, extremes and a weighted mean; no median of medians" $'GEMM,2,10,1900,190,,50,2000,\nelementwise,1,10,100,10,10,5,20,relu' \
	"$(cells category,rows,calls,total,avg,median,min,max,name show kernels --group-by category $one)"
check_contains "the groups and their sizes come first" "category,rows,set," <(csv show kernels --group-by category $one)
check_eq "shares add up within a set" 95 "$(cells share show kernels --group-by category --top 1 $one)"
check_eq "but not over several" "gemm_a,6300," "$(cells name,total,share show kernels --group-by name --top 1 sweep)"
check_contains "which is said" "several sets" err
check_eq "filters come first" "GEMM,1000" "$(cells category,total show kernels --group-by category --where 'total>950' $one)"
check_eq "unless only the groups have the column" GEMM "$(cells category show kernels --group-by category --where 'rows>1' $one)"
check_eq "sorting comes last" elementwise "$(cells category show kernels --group-by category --sort total:asc --top 1 $one)"

check_eq "a pivot has a column for each value, in natural order, and missing is not zero" \
	$'name,size256_half,size1024_full,size1024_half\ngemm_b,1000,,4000\ngemm_a,900,3600,1800\nrelu,100,400,' \
	"$(csv show kernels --pivot set sweep)"
check_eq "--value" "gemm_a,100,400,200" "$(csv show kernels --pivot set --value avg --match gemm_a sweep | tail -n 1)"
check_eq "grouped, then pivoted" "GEMM,2,1,2" \
	"$(csv show kernels --group-by category --pivot set --value rows sweep | grep GEMM)"
check_eq "extracted columns stand for the set that they were cut from" $'name,type,256,1024\ngemm_a,half,900,1800\ngemm_a,full,,3600' \
	"$(csv show kernels --extract "$sizes" --pivot size --match gemm_a sweep)"
check_eq "and are numbers" $'256,2000\n1024,9800' \
	"$(cells size,total show kernels --extract "$sizes" --group-by size --where 'size>99' sweep)"
csv show kernels --extract 'set~size(?<size>\d+)' --pivot size sweep >/dev/null
check_contains "rows that fall in one cell are mentioned" "holds their sum" err

summary spelt/one 'k<(int)1>(float*) 10 1'
summary spelt/two 'k<1>(float*) 30 1'
check_eq "two spellings of a kernel meet" 10,30 "$(cells one,two show kernels --pivot set spelt)"

summary versions/after 'k 150 1'
summary versions/before 'k 100 1'
check_eq "the change is against the set named like a base" 50 "$(cells after_change show kernels --pivot set versions)"
check_contains "which people are told" "against before" <("$PROFSIFT" show kernels --pivot set versions)
check_eq "a path that comes first outweighs the name" -33 \
	"$(cells before_change show kernels --pivot set versions/after versions/before | cut -d. -f1)"
check_eq "--base-set outweighs both" $'0\n-33' "$(cells vs_base show kernels --base-set after versions | cut -d. -f1)"
check_eq "a diff of the folder has the same base" slower "$(cells status diff versions)"
check_eq "a diff can be grouped" "slower,50" "$(cells status,delta diff --group-by status versions)"

check_eq "the list of sets begins with the base" $'before,nsys,1,100,,,0\nafter,nsys,1,150,,,50' \
	"$(cells set,tool,runs,kernel,span,step,vs_first show sets versions)"
check_eq "whichever that is" after "$(cells set show sets --base-set after --top 1 versions)"
check_eq "ncu's times are not set against a timeline's" $'baseline,0\nmetrics,' \
	"$(cells set,vs_first show sets "$top/samples/baseline" "$top/samples/metrics")"

check_eq "launches grouped by name are the kernels" \
	"$(cells name,calls,total show kernels "$top/samples/trace" | sort)" \
	"$(cells name,rows,duration show launches --group-by name "$top/samples/trace" | sort)"
check_eq "ranges may nest, so they are not added up" '""' \
	"$(cells total show nvtx --group-by set "$top/samples/baseline")"

refuses "did you mean category" show kernels --group-by catgory $one
refuses "did you mean set" show kernels --pivot sett $one
refuses "did you mean calls" show kernels --pivot set --value cals $one
refuses "--value goes with --pivot" show kernels --value total $one
refuses "named twice" show kernels --group-by set --pivot set $one
refuses "named group" show kernels --extract 'name~(a)' $one
refuses "COLUMN~REGEX" show kernels --extract name $one
refuses "holds numbers" show kernels --extract 'calls~(?<n>.)' $one
refuses "column called set already" show kernels --extract 'name~(?<set>.)' $one
mapfile -t many < <(seq -f 'k%g 10 1' 1001)
summary wide "${many[@]}"
refuses "1001 columns" show kernels --pivot name wide
refuses "1001 columns" show kernels --group-by set --pivot name wide

finish
