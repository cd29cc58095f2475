# shellcheck shell=bash
# Writes .ncu-rep files. Bytes are passed around as hexadecimal digits until `write_report`.

varint() {
	local value=$1
	for (( ; value > 127; value >>= 7)); do
		printf %02x $((value & 127 | 128))
	done
	printf %02x "$value"
}

# number FIELD VALUE
number() {
	varint $(($1 << 3)) && varint "$2"
}

# message FIELD BYTES...
message() {
	local bytes
	printf -v bytes %s "${@:2}"
	varint $(($1 << 3 | 2)) && varint $((${#bytes} / 2)) && printf %s "$bytes"
}

# string FIELD TEXT
string() {
	local at bytes=
	for ((at = 0; at < ${#2}; at++)); do
		printf -v bytes %s%02x "$bytes" "'${2:at:1}"
	done
	message "$1" "$bytes"
}

# sized BYTES...: after their length, in four bytes.
sized() {
	local bytes
	printf -v bytes %s "$@"
	printf %02x%02x0000%s $((${#bytes} / 2 & 255)) $((${#bytes} / 2 >> 8)) "$bytes"
}

# block HEADER PAYLOAD
block() {
	sized "$1" "$(number 5 $((${#2} / 2)))" && printf %s "$2"
}

# write_report BLOCK...
write_report() {
	printf %b "$(printf %s 4e565200 "$(sized "$(number 1 7)")" "$@" | sed 's/../\\x&/g')"
}
