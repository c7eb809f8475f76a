package scaffold

import (
	"context"
	"os"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/terminal"
)

// Checklist is what Init did, and what it leaves to the user.
type Checklist struct{ done, todo []lang.Text }

// Init writes the workflow and a configuration, each unless the repository has one. locale may be empty.
// An empty workflow is left for the user to ask for with --action.
func Init(ctx context.Context, w *workspace.Workspace, workflow, locale string) (*Checklist, error) {
	library, err := new(checks.Config).Load(ctx, w.FS, w.Options(ctx))
	if err != nil {
		return nil, err
	}
	habits, err := findHabits(ctx, w, library)
	if err != nil {
		return nil, err
	}
	// The disk is asked, since git may ignore a file that is there.
	root, tree := os.DirFS(w.Root), staged.New(w.FS)
	var done, todo []lang.Text
	var uncommitted []string
	var wrote bool
	for _, file := range [][2]string{{checks.ConfigName, fittedConfig(library, locale, habits)}, {workflowPath, workflow}} {
		name, shown := file[0], w.ShowPath(file[0])
		if existing := existingName(root, name); existing != "" {
			done = append(done, lang.T("Kept %s, which was already there.", "%s 已存在，保持不变。", w.ShowPath(existing)))
			// An earlier run may have written it.
			if !isCommitted(ctx, w, existing) {
				uncommitted = append(uncommitted, w.ShowPath(existing))
			}
			continue
		}
		if name == workflowPath && workflow == "" {
			done = append(done, lang.T("Did not write %s: this build does not know which repository hosts the Action.", "未写入 %s：此构建不知道 Action 托管在哪个仓库。", shown))
			todo = append(todo, lang.T("Run `skillsteward init --action OWNER/REPO`, naming your copy of skillsteward on GitHub. Until then no pull request is reviewed.",
				"运行 `skillsteward init --action OWNER/REPO`，指明你在 GitHub 上的那份 skillsteward。在此之前，拉取请求不会得到评审。"))
			continue
		}
		tree.Add(name, file[1])
		done, uncommitted, wrote = append(done, lang.T("Wrote %s.", "已写入 %s。", shown)), append(uncommitted, shown), true
	}
	if err := tree.Write(w.Root); err != nil {
		return nil, err
	}
	if len(library.Skills) == 0 {
		todo = append(todo, lang.T("Add a skill: %s.", "添加技能：%s。", skill.NoSkills))
	}
	todo = append(todo, lang.T("Run `skillsteward check`. What it finds today will not fail a pull request.", "运行 `skillsteward check`。现有的问题不会导致拉取请求失败。"))
	if w.Repo == nil {
		todo = append(todo, lang.T("Make this folder a git repository, and put it on GitHub.", "把此目录变成 git 仓库，并放到 GitHub 上。"))
	}
	if wrote && existingName(root, workflowPath) != "" {
		todo = append(todo, lang.T("Commit and push %s. Each pull request then gets a review, and each Monday an issue lists what needs attention.",
			"提交并推送 %s。此后每个拉取请求都会得到评审，每周一会有一个议题列出需要关注的技能。", lang.Names(uncommitted, len(uncommitted))))
	}
	return &Checklist{done, todo}, nil
}

func isCommitted(ctx context.Context, w *workspace.Workspace, name string) bool {
	if w.Repo == nil {
		return false
	}
	id, err := w.Repo.BlobAt(ctx, "HEAD", name)
	return err == nil && id != ""
}

// Print says what was written, and numbers what is left to do.
func (c *Checklist) Print(page *terminal.Page) {
	for _, line := range c.done {
		page.Line(line)
	}
	page.Linef("\n%s", page.Paint(terminal.Bold, page.Say(lang.T("Left to do:", "接下来："))))
	for i, step := range c.todo {
		page.Linef("  %d. %s", i+1, page.Say(step))
	}
}
