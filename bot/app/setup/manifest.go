package setup

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// grant is a permission that the App asks for, and why.
type grant struct {
	name, level string
	reason      lang.Text
}

var grants = []grant{
	{"metadata", "read", lang.T("see who may give commands", "确认谁可以发出命令")},
	{"contents", "read", lang.T("fetch the skills", "获取技能")},
	{"checks", "write", lang.T("report each review as a check", "以检查的形式报告每次评审")},
	{"pull_requests", "write", lang.T("comment, label and suggest fixes", "评论、打标签并建议修正")},
	{"issues", "write", lang.T("keep the needs-attention issue, and hear commands", "维护待关注议题并接收命令")},
	{"merge_queues", "read", lang.T("check the merge queue", "检查合并队列")},
}

// events leaves out those about installations: they arrive unasked, and a manifest may not name them.
var events = []string{"check_run", "check_suite", "issue_comment", "merge_group", "pull_request"}

type manifest struct {
	Name        string            `json:"name"`
	URL         string            `json:"url"`
	Description string            `json:"description"`
	Hook        hook              `json:"hook_attributes"`
	RedirectURL string            `json:"redirect_url"`
	Public      bool              `json:"public"`
	Events      []string          `json:"default_events"`
	Permissions map[string]string `json:"default_permissions"`
}

type hook struct {
	URL    string `json:"url"`
	Active bool   `json:"active"`
}

func (o *Options) manifest(redirectURL string) (string, error) {
	m := manifest{
		Name: o.Name, URL: o.ServerURL + "/" + o.Organization, Public: o.Public,
		Description: lang.T("Reviews pull requests that change agent skills.", "评审修改智能体技能的拉取请求。").In(o.Locale),
		Hook:        hook{o.WebhookURL, true}, RedirectURL: redirectURL,
		Events: events, Permissions: map[string]string{},
	}
	for _, g := range grants {
		m.Permissions[g.name] = g.level
	}
	data, err := json.Marshal(m)
	return string(data), err
}

// appsPage is where the owner's Apps are listed.
func (o *Options) appsPage() string {
	if o.Organization != "" {
		return o.ServerURL + "/organizations/" + o.Organization + "/settings/apps"
	}
	return o.ServerURL + "/settings/apps"
}

// registeredApp is a new App.
type registeredApp struct {
	Credentials
	// InstallURL is the page that installs it on repositories.
	InstallURL string
}

// convert trades the code for the credentials, which works once. Its errors leave
// the code out, since an unused one is as good as the key.
func (o *Options) convert(ctx context.Context, code string) (*registeredApp, error) {
	client, err := hub.Access{APIURL: o.APIURL}.Client()
	if err != nil {
		return nil, err
	}
	escaped := url.PathEscape(code)
	app, reply, err := client.Apps.CompleteAppManifest(ctx, escaped)
	switch {
	case reply != nil && reply.StatusCode == http.StatusNotFound:
		return nil, lang.Errorf("%s does not know the code: it is used up or over an hour old, or --api-url is wrong. Delete the App at %s if it is there, and start again",
			"%s 不认识该代码：它已被使用或已超过一小时，或者 --api-url 有误。如果 %s 中已有该应用，请删除后重新开始", o.APIURL, o.appsPage())
	case err != nil:
		return nil, lang.Errorf("GitHub did not hand over the credentials (%s); reload the page to try again",
			"GitHub 没有交付凭据（%s）；请刷新页面重试", strings.ReplaceAll(err.Error(), "/"+escaped+"/", "/CODE/"))
	case app.GetID() <= 0 || app.GetPEM() == "":
		return nil, lang.Errorf("%s answered without an App's id and key; check --api-url", "%s 的响应中没有应用的 ID 和私钥；请检查 --api-url", o.APIURL)
	}
	return &registeredApp{
		Credentials: Credentials{
			ID: app.GetID(), Slug: app.GetSlug(), PrivateKey: app.GetPEM(), WebhookSecret: app.GetWebhookSecret(),
			APIURL: o.APIURL, ServerURL: o.ServerURL,
		},
		InstallURL: app.GetHTMLURL() + "/installations/new",
	}, nil
}
