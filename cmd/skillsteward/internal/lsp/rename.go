package lsp

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// pathSafeName is for a skill that is already named another way, such as in Chinese or with underscores.
var pathSafeName = lazy.Regexp(`^[\pL\pN][\pL\pN_-]*$`)

// renaming is the plan for giving a skill, and its mirrors, a new name.
type renaming struct {
	*analysis
	skill *skill.Skill
	name  string
	// moves maps the folder or file of each copy to its new path.
	moves map[string]string
	// contents are the rewritten files, by their old paths.
	contents map[string]string
}

// skillToRename is the one that the cursor names, or anywhere else in an entry file that skill.
func (q *query) skillToRename() (*skill.Skill, document.Span) {
	if s, at := q.skillAtCursor(); s != nil {
		return s, at
	}
	return q.skill, document.Span{Start: q.offset, End: q.offset}
}

func (q *query) prepareRename() *protocol.RangeWithPlaceholder {
	s, at := q.skillToRename()
	if s == nil {
		return nil
	}
	if words := wordsIn(q.doc, at, s.Slug); len(words) > 0 && q.touches(words[len(words)-1]) {
		at = words[len(words)-1]
	}
	return &protocol.RangeWithPlaceholder{Range: rangeOf(q.doc.Text, at), Placeholder: s.Slug}
}

func (q *query) rename(ctx context.Context) (*protocol.WorkspaceEdit, error) {
	s, _ := q.skillToRename()
	if s == nil {
		return nil, lang.Errorf("there is no skill here; put the cursor on a skill's name or on a reference to it", "这里没有技能；请把光标放在技能的名称或对它的引用上")
	}
	r := &renaming{analysis: q.analysis, skill: s, name: strings.TrimSpace(q.NewName), moves: map[string]string{}, contents: map[string]string{}}
	if err := r.planMoves(); err != nil {
		return nil, err
	}
	if len(r.moves) > 0 && !q.editor.movesFiles {
		return nil, lang.Errorf("this editor cannot move files for a language server; move the folder yourself", "这个编辑器不能替语言服务器移动文件；请自行移动目录")
	}
	if err := r.rewriteDeclared(); err != nil {
		return nil, err
	}
	if err := r.rewriteMentions(ctx); err != nil {
		return nil, err
	}
	return r.workspaceEdit(q.editor)
}

func (r *renaming) planMoves() error {
	if !skill.IsWellFormedName(r.name) && (skill.IsWellFormedName(r.skill.Slug) || !pathSafeName.MatchString(r.name)) || utf8.RuneCountInString(r.name) > skill.MaxNameLength {
		return lang.Errorf("%s cannot be a skill's name; use up to %d lower-case letters, digits and single hyphens",
			"%s 不能用作技能名称；请使用至多 %d 个小写字母、数字和单个连字符", plain.Code(r.name), skill.MaxNameLength)
	}
	taken := func(holder string) error {
		return lang.Errorf("the name %s is taken by %s; choose another", "名称 %s 已被 %s 占用；请另选一个", plain.Code(r.name), plain.Code(holder))
	}
	for _, other := range r.Library.Skills {
		if !r.renames(other) && (strings.EqualFold(other.Slug, r.name) || strings.EqualFold(other.Name(), r.name)) {
			return taken(other.Path)
		}
	}
	if r.Library.Unseen(r.name) {
		return lang.Errorf("the name %s is taken by a skill that is not checked; choose another", "名称 %s 已被一个未检查的技能占用；请另选一个", plain.Code(r.name))
	}
	for _, s := range r.skill.Copies() {
		from, to := s.Dir, path.Join(path.Dir(s.Dir), r.name)
		if s.Layout == skill.Flat {
			from, to = s.Path, path.Join(s.Dir, r.name+path.Ext(s.Path))
		}
		if !r.renames(s) || from == "." || from == to || r.tree.nodes[from] == nil {
			continue
		}
		if _, err := os.Lstat(workspace.Absolute(r.workspace.Root, to)); r.tree.nodes[to] != nil || err == nil && !strings.EqualFold(from, to) {
			return taken(to)
		}
		r.moves[from] = to
	}
	return r.refuseBrokenLinks()
}

// refuseBrokenLinks stops a renaming that would leave a symbolic link dangling, since the protocol has no edit for one.
func (r *renaming) refuseBrokenLinks() error {
	for _, file := range r.Library.Files() {
		if file.Mode.Type() != fs.ModeSymlink {
			continue
		}
		if link := r.Library.Symlink(file.Path); link != nil && r.moved(link.Target) != link.Target && path.Join(path.Dir(r.moved(link.Path)), link.Text) != r.moved(link.Target) {
			return lang.Errorf("the symbolic link %s would break, and an editor cannot change it; remove it, rename the skill, and make it again",
				"符号链接 %s 会失效，而编辑器无法修改它；请先删除它，重命名技能后再重新创建", plain.Code(link.Path))
		}
	}
	return nil
}

// renames reports whether a skill is the one being renamed, or a copy of it under the same slug.
func (r *renaming) renames(s *skill.Skill) bool {
	return s != nil && s.Main == r.skill.Main && s.Slug == r.skill.Slug
}

// moved is the path that a file or folder has afterwards.
func (r *renaming) moved(name string) string {
	for dir := name; dir != "." && dir != "/"; dir = path.Dir(dir) {
		if to, moves := r.moves[dir]; moves {
			name = to + name[len(dir):]
		}
	}
	return name
}

// innermostFirst orders the moves so that a copy inside another's folder moves while its path still holds.
func (r *renaming) innermostFirst() []string {
	return slices.SortedFunc(maps.Keys(r.moves), func(a, b string) int { return strings.Compare(b, a) })
}

// rewriteMentions lets the engine tell, as in a review, which other paths and names the renaming leaves behind.
func (r *renaming) rewriteMentions(ctx context.Context) error {
	after := r.tree.clone()
	for name, content := range r.contents {
		after.write(name, content)
	}
	formerPath := map[string]string{}
	for name := range r.tree.nodes {
		formerPath[r.moved(name)] = name
	}
	for _, from := range r.innermostFirst() {
		after.move(from, r.moves[from])
	}
	lib, err := r.config.Load(ctx, after, r.workspace.Options(ctx))
	if err != nil {
		return err
	}
	var changes []*skill.Change
	for _, s := range r.Library.Skills {
		if now := lib.At(r.moved(s.Path)); now != nil && (r.renames(s) || now.Path != s.Path) {
			changes = append(changes, &skill.Change{Before: s, After: now})
		}
	}
	pages, err := r.config.Outdated(ctx, r.Library, lib, changes)
	for _, page := range pages {
		if err := r.rewrite(formerPath[page.Document.Path], page.Document, page.Replacements); err != nil {
			return err
		}
	}
	return err
}

// workspaceEdit has the text edits first, since they name files by their old paths.
func (r *renaming) workspaceEdit(client editor) (*protocol.WorkspaceEdit, error) {
	edit := &protocol.WorkspaceEdit{}
	var annotation string
	if client.previewsEdits {
		annotation = "rename"
		edit.ChangeAnnotations = map[string]protocol.ChangeAnnotation{annotation: {
			Label: plain.Line(r.say(lang.T("Rename the skill %s to %s", "把技能 %s 重命名为 %s", r.skill.Slug, r.name))), NeedsConfirmation: new(true),
		}}
	}
	if !client.takesVersions {
		edit = &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{}}
	}
	for _, name := range slices.Sorted(maps.Keys(r.contents)) {
		before, err := r.content(name)
		if err != nil {
			return nil, err
		}
		if edits := textEdits(before, r.contents[name]); len(edits) > 0 && client.takesVersions {
			edit.DocumentChanges = append(edit.DocumentChanges, r.documentEdit(name, edits, annotation))
		} else if len(edits) > 0 {
			edit.Changes[r.uri(name)] = edits
		}
	}
	for _, from := range r.innermostFirst() {
		move := protocol.RenameFile{Kind: "rename", OldURI: r.uri(from), NewURI: r.uri(r.moves[from])}
		if annotation != "" {
			move.AnnotationID = &annotation
		}
		edit.DocumentChanges = append(edit.DocumentChanges, move)
	}
	return edit, nil
}
