package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"syscall"

	"github.com/skillsteward/skillsteward/bot/app/setup"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

var setupStories = map[string]func(*wizard){
	"an organisation's App is stored where serve finds it": func(w *wizard) {
		w.setup("--org", "@acme")
		_, callback := w.confirm()
		page, _ := w.visit(callback, nil, http.StatusOK)
		install := w.github.URL + "/apps/skillsteward-acme/installations/new"
		shown := page + w.ends(0, "skillsteward-app serve", install, setup.CredentialsPath(w.dataDir))
		w.shows(page, `href="`+install+`"`)

		app := w.github.Apps()[0]
		m := app.Manifest
		w.shows(fmt.Sprintln(app.Organization, m.Public, m.HookAttributes, m.Events, m.Permissions),
			"acme false {http://127.0.0.1:1/webhook true} [check_run check_suite issue_comment merge_group pull_request] "+
				"map[checks:write contents:read issues:write merge_queues:read metadata:read pull_requests:write]")
		if strings.Contains(shown, app.WebhookSecret) || strings.Contains(shown, "PRIVATE KEY") {
			w.Errorf("a secret was shown:\n%s", shown)
		}
		stored, err := setup.ReadCredentials(w.dataDir)
		w.must(err)
		if want := (setup.Credentials{
			ID: app.ID, Slug: app.Slug, PrivateKey: app.PrivateKey, WebhookSecret: app.WebhookSecret,
			APIURL: w.github.URL + "/api/v3", ServerURL: w.github.URL,
		}); stored != want {
			w.Fatalf("stored %+v, want %+v", stored, want)
		}
		if info, err := os.Stat(setup.CredentialsPath(w.dataDir)); err != nil || info.Mode() != 0o600 {
			w.Errorf("the file is %v, %v", info, err)
		}

		w.setup()
		w.ends(1, `already holds the App "skillsteward-acme"`)

		w.run([]string{"SKILLSTEWARD_LISTEN=127.0.0.1:0"}, "serve")
		port := strings.TrimPrefix(w.await(`"address":"127\.0\.0\.1:\d+`), `"address":"`)
		if delivery := app.DeliverTo("http://"+port+"/webhook", fakegithub.NewEvent("ping", []byte("{}"))); !delivery.OK() {
			w.Errorf("serve answered a signed ping with %d", delivery.Status)
		}
		w.must(w.cmd.Process.Signal(syscall.SIGTERM))
		w.ends(0)
	},
	"a personal App in Chinese, with markup in its name": func(w *wizard) {
		const name = `"><b>技能 & co</b>`
		w.setup("--name", name, "--locale", "zh", "--public")
		page, callback := w.confirm()
		w.shows(page, "前往 GitHub", "&lt;b&gt;技能 &amp; co")
		w.visit(callback, nil, http.StatusOK)
		w.ends(0, "已注册")
		if app := w.github.Apps()[0]; app.Manifest.Name != name || app.Organization != "" || !app.Manifest.Public || strings.Contains(page, "<b>") {
			w.Errorf("registered %+v from:\n%s", app.Manifest, page)
		}
	},
	"nothing happens without the state": func(w *wizard) {
		w.setup()
		_, callback := w.confirm()
		origin, _, _ := strings.Cut(callback, "/callback")
		stateless, state, _ := strings.Cut(callback, "&state=")
		for _, address := range []string{origin + "/", stateless, callback + "x"} {
			if page, _ := w.visit(address, nil, http.StatusForbidden); strings.Contains(page, state) {
				w.Errorf("%s gave the state away", address)
			}
		}
		w.visit(origin+"/callback?state="+state, nil, http.StatusBadRequest)
		w.must(w.cmd.Process.Signal(os.Interrupt))
		w.ends(1, "no credentials stored", w.github.URL+"/settings/apps")
		if left, _ := os.ReadDir(w.dataDir); len(left) > 0 || len(w.github.Requests()) > 0 {
			w.Errorf("left %v after %d requests", left, len(w.github.Requests()))
		}
	},
	"a reload fixes a failure of GitHub or of the disk": func(w *wizard) {
		w.setup()
		_, callback := w.confirm()
		page, _ := w.visit(strings.Replace(callback, "code=", "code=old", 1), nil, http.StatusBadGateway)
		w.shows(page, "does not know the code")
		w.github.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Status(http.StatusServiceUnavailable) })
		page, _ = w.visit(callback, nil, http.StatusBadGateway)
		w.shows(page, "/CODE/conversions: 503")
		w.github.Intercept(nil)
		w.must(os.Remove(w.dataDir))
		w.must(os.WriteFile(w.dataDir, nil, 0o600))
		page, _ = w.visit(callback, nil, http.StatusBadGateway)
		w.shows(page, "still holds the credentials")
		w.must(os.Remove(w.dataDir))
		w.visit(callback, nil, http.StatusOK)
		w.ends(0, "Registered")
	},
	"bad flags are refused before anything is served": func(w *wizard) {
		for _, flag := range [][]string{
			{"--webhook-url", ""}, {"--webhook-url", "127.0.0.1/webhook"}, {"--org", "acme/skills"}, {"--locale", "fr"},
			{"--name", strings.Repeat("n", 35)}, {"--listen", "0.0.0.0:0"}, {"--listen", "8099"}, {"--server-url", "ftp://127.0.0.1"},
		} {
			w.setup(flag...)
			w.ends(2, flag[0], "setup --help")
		}
		w.run([]string{"GITHUB_API_URL=" + w.github.URL}, "setup", "--webhook-url", "http://127.0.0.1:1")
		w.ends(2, "GITHUB_SERVER_URL")
	},
}
