package setup

import (
	_ "embed"
	"html/template"
	"net/http"

	"github.com/skillsteward/skillsteward/internal/lang"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Parse(pageSource))

type page struct {
	Locale, Title string
	Paragraphs    []string
	Grants        [][2]string
	// Button posts the Manifest to Target, or without one links to it.
	Button, Target, Manifest string
}

func (f *flow) start(w http.ResponseWriter, _ *http.Request) {
	owner := lang.T("your own account (use --org for an organisation)", "你的个人账户（如需组织请使用 --org）")
	if f.Organization != "" {
		owner = lang.Raw(f.Organization)
	}
	p := page{
		Title: f.in(lang.T("Create your skillsteward App", "创建你的 skillsteward 应用")),
		Paragraphs: []string{
			f.in(lang.T("%s will be registered on %s for %s. You can change its name on the next page.", "%s 将注册到 %s，归属于%s。可以在下一页修改名称。", f.Name, f.ServerURL, owner)),
			f.in(lang.T("It receives events at %s and asks for these permissions:", "它通过 %s 接收事件，并申请以下权限：", f.WebhookURL)),
		},
		Button: f.in(lang.T("Continue to GitHub", "前往 GitHub")), Target: f.appsPage() + "/new?state=" + f.state, Manifest: f.manifest,
	}
	for _, g := range grants {
		p.Grants = append(p.Grants, [2]string{g.name + ": " + g.level, f.in(g.reason)})
	}
	f.show(w, http.StatusOK, p)
}

func (f *flow) showDone(w http.ResponseWriter) {
	f.show(w, http.StatusOK, page{
		Title: f.in(lang.T("Your App is registered", "应用已注册")),
		Paragraphs: []string{
			f.in(f.outcome()),
			f.in(lang.T("Start it with `skillsteward-app serve`, then install it.", "请运行 `skillsteward-app serve`，然后安装它。")),
		},
		Button: f.in(lang.T("Install it on your repositories", "安装到你的仓库")), Target: f.app.InstallURL,
	})
}

func (f *flow) showProblem(w http.ResponseWriter, status int, problem lang.Text) {
	f.show(w, status, page{Title: f.in(lang.T("Set-up is not finished", "设置尚未完成")), Paragraphs: []string{f.in(problem)}})
}

func (f *flow) show(w http.ResponseWriter, status int, p page) {
	p.Locale = f.Locale
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	header.Set("Referrer-Policy", "strict-origin") // the address holds the state
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = pageTemplate.Execute(w, p) // fails only when the browser has gone
}

func (f *flow) in(text lang.Text) string { return text.In(f.Locale) }
