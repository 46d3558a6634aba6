# Completion for bash, and for zsh after bashcompinit. Subcommands and options come from the program's own help.
# shellcheck shell=bash

_wfrt() {
  local program=$1 word=$2 before=$3 choices='' subcommand=render
  local subcommands
  subcommands=$("$program" --help | sed -n 's/^  wfrt \[\{0,1\}\([a-z]*\)[] ].*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$subcommands"; then subcommand=${COMP_WORDS[1]}; fi

  COMPREPLY=()
  case $before in
    --backend) choices='auto cpu cuda cuda-sim' ;;
    --accel) choices='bvh octree grid none' ;;
    --dialect) choices='povray cpe473 cs488-old cs488-new' ;;
    --background) choices='none white black' ;;
    --soft-shadows | --focus) choices='auto' ;;
    --shadows) choices='opaque filtered darkest' ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$program" "$subcommand" --help | sed -n 's/^  \(-.,\)\{0,1\}\(--[a-z-]*\).*/\2/p')
      elif ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        choices=$subcommands
      fi
      ;;
  esac
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -o filenames -F _wfrt wfrt
