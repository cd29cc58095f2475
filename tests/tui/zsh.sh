#!/usr/bin/env bash
# The completion for zsh, in a real zsh.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
command -v zsh >/dev/null || skip_all "zsh is not installed"

mkdir bin functions reports
ln -s "$PROFSIFT" bin/profsift
cp "$top/man/completions/_profsift" functions
cat >"$HOME/.zshrc" <<-'END'
	path=($PWD/bin $path) fpath=($PWD/functions $fpath) PS1='ready> '
	autoload -U compinit && compinit -u
END
run 100x24 "zsh --no-globalrcs"
displays "zsh starts" "ready>"

# completes TYPED RESULT
completes() {
	press C-u && type_text "profsift $1" && press Tab
	displays "'$1' becomes '$2'" "profsift $2"
}
completes "sh" "show"
completes "show ker" "show kernels"
completes "rules pr" "rules print"
completes "diff --fa" "diff --fail-above"
completes "compat conv-log --n" "compat conv-log --names"
completes "show api --format m" "show api --format markdown"
completes "show api rep" "show api reports/"

finish
