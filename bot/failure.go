package bot

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// RateLimitError is a rate limit that lasts longer than the bot may wait.
type RateLimitError struct{ RetryAt time.Time }

func (e *RateLimitError) Error() string { return e.Unwrap().Error() }

// Unwrap gives the message in both languages.
func (e *RateLimitError) Unwrap() error {
	return lang.Errorf("GitHub's rate limit lasts until %s; try again then",
		"GitHub 的速率限制将持续到 %s；请届时重试", e.RetryAt.UTC().Format(time.RFC3339))
}

// connectionError is a request that got no whole reply. It may still have taken effect.
type connectionError struct{ error }

func (e connectionError) Unwrap() error { return e.error }

// tokenError is a failure of [Bot.Token], which for an App is a request of its own.
type tokenError struct{ error }

func (e tokenError) Unwrap() error { return e.error }

// Retry reports whether the review or one of its outputs failed for a reason
// that may pass, so that reviewing again is worthwhile. notBefore is zero unless
// a rate limit was the reason. An error from [Bot.Token] counts as one that may pass.
func (r *Result) Retry() (worthwhile bool, notBefore time.Time) {
	return Retry(append([]error{r.Cause, r.interrupted, r.gap}, r.Unpublished...)...)
}

// Retry is [Result.Retry] for the errors of a [Bot]'s look-ups.
func Retry(errs ...error) (worthwhile bool, notBefore time.Time) {
	for _, err := range errs {
		worthwhile = worthwhile || mayPass(err)
		if limit, ok := errors.AsType[*RateLimitError](err); ok && limit.RetryAt.After(notBefore) {
			notBefore = limit.RetryAt
		}
	}
	return worthwhile, notBefore
}

func mayPass(err error) bool {
	return isServerFault(status(err)) || git.IsTransient(err) ||
		errors.As(err, new(*RateLimitError)) || errors.As(err, new(connectionError)) || errors.As(err, new(tokenError)) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// status is the HTTP status behind an error. It is 0 for a failed connection and for a rate limit.
func status(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok && refusal.Response != nil {
		return refusal.Response.StatusCode
	}
	return 0
}

// isDenied counts a 404, which is how GitHub hides what a token may not read.
func isDenied(err error) bool {
	return status(err) == http.StatusForbidden || status(err) == http.StatusNotFound
}

// unpublished explains the loss of one output.
func unpublished(output lang.Text, permission string, err error) error {
	switch {
	case err == nil:
		return nil
	case isDenied(err):
		return lang.Errorf(
			"could not publish %s: the token needs `%s` (%v)",
			"未能发布%s：令牌需要 `%s` 权限（%v）", output, permission, err)
	}
	return lang.Errorf("could not publish %s: %v", "未能发布%s：%v", output, err)
}

func unreadRepository(repository string, err error) error {
	if isDenied(err) || status(err) == http.StatusUnauthorized {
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
