package bot

import (
	"context"
	"net/http"
	"strings"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const labelName = "metadata-only"

// setLabel adds or removes the label, whoever set it: reviewers read a pull request that has it less closely.
func (t *thread) setLabel(ctx context.Context, wanted bool) error {
	output := lang.T("the label `%s`", "标签 `%s`", labelName)
	now, err := t.currentPull(ctx)
	if err != nil {
		if !wanted && hub.IsDenied(err) {
			return nil // A token that cannot see the pull request did not label it.
		}
		return publishError(output, pullsPermission, err)
	}
	var present bool
	for _, label := range now.Labels {
		present = present || strings.EqualFold(label.Name, labelName)
	}
	if present == wanted {
		return nil
	}
	err = t.writeIfCurrent(ctx, hub.Always, func(ctx context.Context) (err error) {
		if wanted {
			t.sent.label = true
			_, _, err = t.Client.Issues.AddLabelsToIssue(ctx, t.Owner, t.Name, t.pr.Number, []string{labelName})
		} else if _, err = t.Client.Issues.RemoveLabelForIssue(ctx, t.Owner, t.Name, t.pr.Number, labelName); hub.Status(err) == http.StatusNotFound {
			return nil
		}
		return err
	})
	switch {
	case wanted && hub.IsDenied(err) && !hub.IsLocked(err) && !hub.IsArchived(err):
		return lang.Errorf(
			"could not publish %s: the token needs `%s`, and `issues: write` unless the repository has that label already (%v)",
			"未能发布%s：令牌需要 `%s` 权限；如果仓库中还没有该标签，还需要 `issues: write`（%v）", output, pullsPermission, err)
	case !wanted:
		output = lang.T("the removal of %s", "对%s 的移除", output)
	}
	return publishError(output, pullsPermission, err)
}
