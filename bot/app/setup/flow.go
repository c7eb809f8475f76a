package setup

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// flow is one run of the set-up.
type flow struct {
	Options
	say func(lang.Text)
	// state is in the address that only the terminal shows, and every request needs
	// it. So neither a web page nor another user of the machine can plant an App.
	state    string
	manifest string
	done     chan struct{}

	mu     sync.Mutex
	app    *registeredApp // kept if storing fails, because GitHub will not hand it over again
	stored bool
}

// Run serves the flow until an App's credentials are stored or ctx ends. The
// options must be resolved. say receives what the user has to read in the terminal.
func Run(ctx context.Context, options Options, say func(lang.Text)) error {
	if err := checkVacant(options.DataDir); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Listen)
	if err != nil {
		return lang.Errorf("cannot serve the set-up page (%v); choose another port with --listen", "无法提供设置页面（%v）；请用 --listen 选择其他端口", err)
	}
	defer func() { _ = listener.Close() }() // a shutdown closes it first
	origin := "http://" + listener.Addr().String()
	f := &flow{Options: options, say: say, state: rand.Text(), done: make(chan struct{})}
	if f.manifest, err = options.manifest(origin + "/callback"); err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", f.requireState(f.start))
	mux.HandleFunc("GET /callback", f.requireState(f.callback))
	server := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	say(lang.T("Open this page in a browser that is signed in to %s:", "请在已登录 %s 的浏览器中打开此页面：", options.ServerURL))
	say(lang.Raw("  " + origin + "/?state=" + f.state))
	go func() { failed <- server.Serve(listener) }()

	select {
	case <-f.done:
	case <-ctx.Done():
	case err = <-failed:
	}
	return f.finish(server, err)
}

// finish waits for a conversion that is under way, even after an interrupt.
func (f *flow) finish(server *http.Server, failure error) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = server.Shutdown(ctx) // past the deadline, only the last page is lost
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.stored:
		f.say(f.outcome())
		f.say(lang.T("1. Start it with `skillsteward-app serve`, where GitHub can reach it at %s", "1. 运行 `skillsteward-app serve`，并确保 GitHub 能通过 %s 访问它", f.WebhookURL))
		f.say(lang.T("2. Install it on your repositories: %s", "2. 将它安装到你的仓库：%s", f.app.InstallURL))
		if f.app.WebhookSecret == "" {
			f.say(lang.T("GitHub made no webhook secret. Set one at %s, and give it to `serve` as SKILLSTEWARD_WEBHOOK_SECRET.",
				"GitHub 没有生成 webhook 密钥。请在 %s 设置一个，并通过 SKILLSTEWARD_WEBHOOK_SECRET 提供给 `serve`。", f.appsPage()))
		}
		return nil
	case failure != nil:
		return failure
	}
	return lang.Errorf("stopped with no credentials stored; if %s lists the new App, delete it before you start again",
		"已停止，未保存任何凭据；如果 %s 中已有新应用，请先删除再重新开始", f.appsPage())
}

func (f *flow) outcome() lang.Text {
	return lang.T("Registered %s (id %d). Its credentials are in %s.", "已注册 %s（ID %d）。凭据保存在 %s。", f.app.Slug, f.app.ID, CredentialsPath(f.DataDir))
}

func (f *flow) requireState(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("state")), []byte(f.state)) != 1 {
			f.showProblem(w, http.StatusForbidden, lang.T("This address is not from the running set-up. Open the one that `skillsteward-app setup` printed.",
				"此地址不属于正在运行的设置。请打开 `skillsteward-app setup` 显示的地址。"))
			return
		}
		next(w, r)
	}
}

func (f *flow) callback(w http.ResponseWriter, r *http.Request) {
	code := r.URL.Query().Get("code")
	if code == "" {
		f.showProblem(w, http.StatusBadRequest, lang.T("GitHub sent no code. Start again from the address that `skillsteward-app setup` printed.",
			"GitHub 没有返回代码。请从 `skillsteward-app setup` 显示的地址重新开始。"))
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	// The code works once, so closing the tab must not abandon the exchange.
	if err := f.store(context.WithoutCancel(r.Context()), code); err != nil {
		problem := lang.T("%v", "%v", err)
		f.say(problem)
		f.showProblem(w, http.StatusBadGateway, problem)
		return
	}
	f.showDone(w)
}

func (f *flow) store(ctx context.Context, code string) (err error) {
	if f.stored {
		return nil
	}
	if f.app == nil {
		if f.app, err = f.convert(ctx, code); err != nil {
			return err
		}
	}
	if err := WriteCredentials(f.DataDir, f.app.Credentials); err != nil {
		return lang.Errorf("%v. Set-up still holds the credentials: leave it running, fix the folder and reload the page",
			"%v。设置程序仍持有凭据：请保持其运行，修复目录后刷新页面", err)
	}
	f.stored = true
	close(f.done)
	return nil
}
