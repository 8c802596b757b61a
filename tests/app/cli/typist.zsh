# typist.zsh SHELL: types each line of stdin into that shell, on a terminal, with ./script as its completion.
# Prints the words that berm is then given, with | between them.
zmodload zsh/zpty
export HOME=$PWD TERM=vt100
unset -m 'XDG_*'

case $1 in
bash)
    print -r 'PS1="ready> "; source ./script; berm() { local IFS="|"; echo "<<$*>>"; }' >start
    zpty shell bash --noprofile --rcfile start -i
    ;;
zsh)
    mkdir functions && cp script functions/_berm
    print -r 'PS1="ready> "; fpath=(~/functions $fpath); autoload compinit; compinit -u -D; berm() { echo "<<${(j:|:)@}>>" }' >.zshrc
    ZDOTDIR=$PWD zpty shell zsh -d -i
    ;;
fish)
    mkdir -p .local/share/fish/generated_completions # or it reads every man page in the background
    print -r 'function fish_prompt; echo "ready> "; end; function berm; echo "<<"(string join -- "|" $argv)">>"; end; source ./script' >start
    zpty shell fish -i -C '"source start"'
    ;;
esac

while IFS= read -r line; do
    zpty -r -m shell shown '*ready> *' || exit 1
    zpty -w -n shell "$line"$'\r'
    zpty -r -m shell shown '*<<*>>' || exit 1
    print -r -- "${${shown##*<<}%>>}"
done
zpty -d shell
