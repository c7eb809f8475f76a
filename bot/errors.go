package bot

import (
	"net/http"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Retry reports whether the review or one of its outputs had a transient failure, as an error from [Bot.Token] always is.
// notBefore is the end of a rate limit, or zero.
func (r *Result) Retry() (worthwhile bool, notBefore time.Time) {
	return hub.Retry(append([]error{r.Cause, r.interrupted, r.serviceErr}, r.Unpublished...)...)
}

// publishError says why an output was not published, and what to do. It is nil if err is.
func publishError(output lang.Text, permission string, err error) error {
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

func repositoryError(repository string, err error) error {
	if hub.IsDenied(err) || hub.Status(err) == http.StatusUnauthorized {
		return lang.Errorf(
			"cannot read the repository %s; check its name, and that the token is valid and may see it (%v)",
			"无法读取仓库 %s；请检查仓库名，并确认令牌有效且有权访问该仓库（%v）", repository, err)
	}
	return lang.Errorf("cannot read the repository %s; try again later (%v)", "无法读取仓库 %s；请稍后重试（%v）", repository, err)
}

// catchPanic turns a panic into an error, so that the other outputs still go out.
func catchPanic(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = lang.Errorf(
				"skillsteward crashed; please report this as a bug: %v",
				"skillsteward 崩溃了；请将此问题作为缺陷报告：%v", fault)
		}
	}()
	return work()
}
