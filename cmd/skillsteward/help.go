package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/internal/lang"
)

func init() {
	// Commands are listed in the order in which people need them.
	cobra.EnableCommandSorting = false
	cobra.AddTemplateFunc("defaultsInChinese", strings.NewReplacer(" (default ", " (默认 ").Replace)
}

func (s *session) addGroup(root *cobra.Command, title lang.Text, commands ...*cobra.Command) {
	group := &cobra.Group{ID: title.In(lang.English), Title: s.say(title)}
	root.AddGroup(group)
	for _, command := range commands {
		command.GroupID = group.ID
	}
	root.AddCommand(commands...)
}

// chineseUsage translates cobra's template.
var chineseUsage = strings.NewReplacer(
	"Usage:", "用法：", "Examples:", "示例：", "Available Commands:", "命令：", "Additional Commands:", "其他命令：",
	"Global Flags:", "通用选项：", "Flags:", "选项：", ".FlagUsages", ".FlagUsages | defaultsInChinese",
	`Use "`, `运行 "`, `" for more information about a command.`, `" 可查看某个命令的详细说明。`,
)

// addHelp puts what cobra says by itself into the user's language.
func (s *session) addHelp(root *cobra.Command) {
	if s.shown == lang.Chinese {
		root.SetUsageTemplate(chineseUsage.Replace(root.UsageTemplate()))
	}
	root.PersistentFlags().BoolP("help", "h", false, s.say(lang.T("print this help", "显示本帮助")))
	root.InitDefaultHelpCmd()
	help, _, err := root.Find([]string{"help"})
	cobra.CheckErr(err)
	help.Short, help.Long = s.say(lang.T("Print a command's help", "显示某个命令的帮助")), ""
	help.Example = "  skillsteward help review"
	// Cobra would answer an unknown topic with exit code 0.
	help.Args = func(_ *cobra.Command, topic []string) error {
		if found, _, _ := root.Find(topic); found == root {
			return unknownCommand(root, topic)
		}
		return nil
	}
}
