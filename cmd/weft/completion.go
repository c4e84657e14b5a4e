package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist"
)

// Each script asks "weft __complete" with the words so far, and offers file names if it has none.
var completionScripts = map[string]string{
	"bash": `_weft() { COMPREPLY=($("${COMP_WORDS[0]/#\~/$HOME}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _weft weft
`,
	"zsh": `#compdef weft
_weft() { compadd -- $(${~words[1]} __complete "${(@)words[2,CURRENT]}") || _files }
if [[ $funcstack[1] == _weft ]]; then # loaded from fpath, by the first completion
    _weft
else
    (( $+functions[compdef] )) || { autoload -U compinit && compinit -D }
    compdef _weft weft
fi
`,
	"fish": `function __weft_complete
    set -l partial (commandline -ct)
    weft __complete (commandline -opc)[2..] "$partial" | string match -r '.+'; or __fish_complete_path $partial
end
complete -c weft -f -a '(__weft_complete)'
`,
}

func completionCommand() *cli.Command {
	return &cli.Command{Name: "completion", HideHelp: true, SkipFlagParsing: true, Action: func(c *cli.Context) error {
		script, ok := completionScripts[c.Args().First()]
		if !ok {
			return errors.New("completion takes bash, zsh or fish, as in: source <(weft completion bash)")
		}
		_, err := fmt.Fprint(c.App.Writer, script)
		return err
	}}
}

func completeCommand() *cli.Command {
	return &cli.Command{Name: "__complete", HideHelp: true, SkipFlagParsing: true, Action: func(c *cli.Context) error {
		for _, word := range completions(c.Args().Slice()) {
			fmt.Fprintln(c.App.Writer, word)
		}
		return nil
	}}
}

// completions lists what the last of some words may become. Bash passes
// --flag=value as three words, and the other shells as one.
func completions(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	before, partial, lead := words[:len(words)-1], strings.TrimPrefix(words[len(words)-1], "="), ""
	before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return word == "=" })
	if flag, value, joined := strings.Cut(partial, "="); joined && isFlag(flag) {
		before, partial, lead = append(before, flag), value, flag+"="
	}
	var fitting []string
	for _, word := range candidates(before, isFlag(partial) || partial == "-") {
		if strings.HasPrefix(word, partial) {
			fitting = append(fitting, lead+word)
		}
	}
	return fitting
}

// candidates lists what may follow the words so far.
func candidates(before []string, wantsFlag bool) []string {
	kinds := netlist.KindsTaking("kind")
	switch {
	case len(before) == 0:
		return append(verbNames(), ownCommands...)
	case before[0] == "help":
		return append(verbNames(), kinds...)
	case before[0] == "completion":
		return []string{"bash", "fish", "zsh"}
	}
	v, err := verbNamed(before[0])
	if err != nil {
		return nil
	}
	last := before[len(before)-1]
	if key, ok := v.flags()[flagName(last)]; ok && isFlag(last) && !key.Switch() && !wantsFlag {
		return key.Values
	}
	if !wantsFlag && v.operand != "" {
		return nil
	}
	takes := func(string) bool { return true }
	if at := slices.IndexFunc(before, isKind); at >= 0 {
		kind, _ := netlist.KindNamed(before[at])
		takes = kind.Takes
	} else if !wantsFlag {
		return kinds
	}
	var flags []string
	for _, group := range v.flagGroups() {
		for _, key := range group.keys {
			if group.title != fabricFlags || takes(key.Name) {
				flags = append(flags, dashed(key.Name))
			}
		}
	}
	return flags
}
