package main

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
)

func (s *session) suggestCommand() *cobra.Command {
	var format, taskFile string
	var chosen libraryFlags
	var judging judgeFlags
	var request suggest.Request
	command := &cobra.Command{
		Use:   "suggest TASK",
		Short: s.say(lang.T("Find the skill that suits a task", "查找适合某项任务的技能")),
		Long: s.say(lang.T("Find the skill that suits a task, described in English or Chinese. Where the evidence is weak it answers uncertain or none.",
			"查找适合某项任务的技能，任务可用中文或英文描述。依据不足时会回答 uncertain 或 none。")),
		Example: "  skillsteward suggest \"write release notes from the commits\"\n" +
			"  skillsteward suggest 分析昨晚的日志 --tag ops --format json\n" +
			"  skillsteward suggest --task-file task.txt --from https://github.com/acme/skills\n" +
			"  skillsteward suggest --require fetch-logs",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			task, err := s.readTask(args, taskFile, command.Flags().Changed("task-file"))
			if err != nil {
				return exit.BadUsage(err)
			}
			request.Task, request.Embedder = task, models.EmbedderFromEnvironment(os.Getenv)
			request.Judge, request.MaxCalls = judging.judge(), judging.maxCalls
			if err := normalizeRequest(&request, command.Flags().Changed); err != nil {
				return exit.BadUsage(err)
			}
			return s.inChosenLibrary(command, chosen, func(library openLibrary) error {
				answer, err := suggest.Find(command.Context(), library.Library, request)
				if err != nil {
					return err
				}
				// The answer's list starts with the library's own.
				library.unread = append(library.unread, s.reportUnread(library, answer.Unread[len(library.Skipped):])...)
				s.exitCode = suggestExitCodes[answer.Status]
				return s.printSuggestion(library, request, answer, judging, format)
			})
		},
	}
	s.addFormat(command, &format, "text", "json")
	s.addLibraryFlags(command, &chosen)
	s.addJudge(command, &judging)
	flags := command.Flags()
	flags.StringVar(&taskFile, "task-file", "", s.say(lang.T("read the task from `FILE`, or with - from standard input", "从 `FILE` 读取任务，- 表示标准输入")))
	flags.StringVar(&request.Require, "require", "", s.say(lang.T("look up the skill with this `NAME` instead of ranking", "按 `NAME` 精确查找技能，不做排序")))
	flags.StringSliceVar(&request.Filter.Allow, "allow", nil, s.say(lang.T("consider only the skills with these `NAMES`", "只考虑 `NAMES` 列出的技能")))
	flags.StringSliceVar(&request.Filter.Exclude, "exclude", nil, s.say(lang.T("leave out the skills with these `NAMES`", "排除 `NAMES` 列出的技能")))
	flags.StringSliceVar(&request.Filter.Tags, "tag", nil, s.say(lang.T("consider only skills with one of these `TAGS`", "只考虑带有 `TAGS` 中任一标签的技能")))
	flags.StringSliceVar(&request.Filter.Folders, "folder", nil, s.say(lang.T("consider only skills below one of these `FOLDERS`", "只考虑 `FOLDERS` 中任一目录下的技能")))
	flags.IntVar(&request.Limit, "limit", 5, s.say(lang.T("list at most `N` candidates", "最多列出 `N` 个候选")))
	return command
}

// Any other status is an answer, and exits with 0.
var suggestExitCodes = map[suggest.Status]int{suggest.Ambiguous: exit.Findings, suggest.Unavailable: exit.Findings, suggest.Incomplete: exit.Incomplete}

// readTask takes the task from the arguments, or else from --task-file.
func (s *session) readTask(args []string, file string, fileIsGiven bool) (string, error) {
	switch {
	case !fileIsGiven:
		return strings.Join(args, " "), nil
	case len(args) > 0:
		return "", lang.Errorf("give the task or --task-file, not both", "任务和 --task-file 只能指定一个")
	}
	content, err := s.readInput("task-file", file)
	return strings.TrimSpace(string(content)), err
}

func normalizeRequest(request *suggest.Request, isGiven func(flag string) bool) error {
	filter := &request.Filter
	for _, list := range [][]string{filter.Allow, filter.Exclude, filter.Tags, filter.Folders} {
		for i, entry := range list {
			list[i] = filepath.ToSlash(strings.TrimSpace(entry))
		}
	}
	request.Require = strings.TrimSpace(request.Require)
	switch {
	// An unset variable in a script must not widen the search.
	case isGiven("require") && request.Require == "", isGiven("allow") && len(filter.Allow) == 0:
		return lang.Errorf("--require and --allow need the name of a skill", "--require 和 --allow 需要技能的名称")
	case strings.TrimSpace(request.Task) == "" && request.Require == "":
		return lang.Errorf("describe the task, or name a skill with --require", "请描述任务，或用 --require 指定技能")
	case !utf8.ValidString(request.Task):
		return lang.Errorf("the task is not UTF-8; change the terminal's encoding", "任务不是 UTF-8 文本；请更改终端的编码")
	case utf8.RuneCountInString(request.Task) > suggest.LongestTask:
		return lang.Errorf("the task is longer than %d characters; say it in a sentence or two", "任务超过了 %d 个字符；请用一两句话描述", suggest.LongestTask)
	case request.Limit < 1:
		return lang.Errorf("--limit must be 1 or more", "--limit 至少为 1")
	}
	return nil
}
