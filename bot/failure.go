package bot

import (
	"net/http"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Retry reports whether the review or one of its outputs failed for a reason
// that may pass, so that reviewing again is worthwhile. notBefore is zero unless
// a rate limit was the reason. An error from [Bot.Token] counts as one that may pass.
func (r *Result) Retry() (worthwhile bool, notBefore time.Time) {
	return hub.Retry(append([]error{r.Cause, r.interrupted, r.gap}, r.Unpublished...)...)
}

// unpublished explains the loss of one output.
func unpublished(output lang.Text, permission string, err error) error {
	switch {
	case err == nil:
		return nil
	case hub.IsLocked(err):
		return lang.Errorf(
			"could not publish %s: the conversation is locked; unlock it and run this again (%v)",
			"未能发布%s：对话已被锁定；请解锁后重新运行（%v）", output, err)
	case hub.IsArchived(err):
		return lang.Errorf(
			"could not publish %s: the repository is archived; unarchive it and run this again (%v)",
			"未能发布%s：仓库已归档；请取消归档后重新运行（%v）", output, err)
	case hub.IsDenied(err):
		return lang.Errorf(
			"could not publish %s: the token needs `%s` (%v)",
			"未能发布%s：令牌需要 `%s` 权限（%v）", output, permission, err)
	}
	return lang.Errorf("could not publish %s: %v; try again later", "未能发布%s：%v；请稍后重试", output, err)
}

func unreadRepository(repository string, err error) error {
	if hub.IsDenied(err) || hub.Status(err) == http.StatusUnauthorized {
		return lang.Errorf(
			"cannot read the repository %s; check its name, and that the token is valid and may see it (%v)",
			"无法读取仓库 %s；请检查仓库名，并确认令牌有效且有权访问该仓库（%v）", repository, err)
	}
	return lang.Errorf("cannot read the repository %s; try again later (%v)", "无法读取仓库 %s；请稍后重试（%v）", repository, err)
}

// safely turns a panic into an error, so that the other outputs still go out.
func safely(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = lang.Errorf(
				"skillsteward crashed; please report this as a bug: %v",
				"skillsteward 崩溃了；请将此问题作为缺陷报告：%v", fault)
		}
	}()
	return work()
}
