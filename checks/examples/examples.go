// Package examples holds each rule's example, as ID.txtar, and lays it out for people to read.
package examples

import (
	"embed"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillsteward/skillsteward/internal/lang"
)

//go:embed *.txtar
var archives embed.FS

// State is one stage of a rule's example.
type State struct {
	// Name is "all" for the files that every stage has, "before" for the base of a change,
	// "bad" for what the rule reports, and "good" for the same fixed. "source" and "pending" are what those services give.
	Name, Title string
	Files       []File
}

// File is a file of a rule's example. What cannot be shown as it is, such as
// a byte-order mark or a megabyte of text, is described between « and ».
type File struct{ Path, Text string }

// Note explains the notation of the rule's example, if it uses any.
func Note(ruleID, locale string) string {
	for _, state := range States(ruleID, locale) {
		if slices.ContainsFunc(state.Files, func(file File) bool { return strings.Contains(file.Path+file.Text, "«") }) {
			return lang.T("Text between « and » stands for what it describes.", "« 与 » 之间的文字代表它所描述的内容。").In(locale)
		}
	}
	return ""
}

// States returns the stages that the rule's example has.
func States(ruleID, locale string) []State {
	states := []State{
		{Name: "all", Title: lang.T("Given", "已有").In(locale)},
		{Name: "source", Title: lang.T("In the other repository", "另一个仓库中").In(locale)},
		{Name: "pending", Title: lang.T("In another open pull request", "另一个未合并的拉取请求中").In(locale)},
		{Name: "before", Title: lang.T("Before the change", "改动之前").In(locale)},
		{Name: "bad", Title: lang.T("Reported", "会被报告").In(locale)},
		{Name: "good", Title: lang.T("Fixed", "修正之后").In(locale)},
	}
	archive, _ := archives.ReadFile(ruleID + ".txtar") // A repository's own rule has none.
	for _, file := range txtar.Parse(archive).Files {
		for i := range states {
			if path, found := strings.CutPrefix(file.Name, states[i].Name+"/"); found {
				states[i].Files = append(states[i].Files, File{path, string(file.Data)})
			}
		}
	}
	states = slices.DeleteFunc(states, func(state State) bool { return len(state.Files) == 0 })
	if before := slices.IndexFunc(states, func(state State) bool { return state.Name == "before" }); before >= 0 {
		for i := before + 1; i < len(states); i++ {
			states[i].noteRemovals(states[before], locale)
		}
	}
	return states
}

// noteRemovals says in the title what a reader would otherwise have to notice by its absence.
func (s *State) noteRemovals(before State, locale string) {
	var removed []string
	for _, old := range before.Files {
		if !slices.ContainsFunc(s.Files, func(file File) bool { return file.Path == old.Path }) {
			removed = append(removed, old.Path)
		}
	}
	if len(removed) > 0 {
		s.Title = lang.T("%s, with %s removed", "%s（已删除 %s）", s.Title, lang.Names(removed, len(removed))).In(locale)
	}
}
