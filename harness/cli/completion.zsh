#compdef runback
# Commands and flags come from --help, so they are never out of date.
if ((CURRENT == 2)); then
    compadd -- ${(f)"$($words[1] --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"}
elif [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')"}
else
    _files
fi
