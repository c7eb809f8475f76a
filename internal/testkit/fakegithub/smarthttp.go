package fakegithub

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"time"
)

func (s *Server) gitRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, operation := range map[string]string{
		"GET /{owner}/{repo}/info/refs":        "git/info-refs",
		"POST /{owner}/{repo}/git-upload-pack": "git/upload-pack",
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.exchange(w, r, &s.git, operation, func(request Request) response { return s.serveGit(r, request.Body) })
		})
	}
	return mux
}

func (s *Server) serveGit(r *http.Request, body []byte) response {
	if len(r.Header.Values("Authorization")) > 1 {
		return gitFailure(http.StatusBadRequest, `Duplicate header: "Authorization"`)
	}
	user, token, _ := r.BasicAuth()
	s.mu.Lock()
	cred, known := s.authenticate(token)
	repo := s.findRepo(r.PathValue("owner"), strings.TrimSuffix(r.PathValue("repo"), ".git"))
	reaches := (cred.reaches(repo) || repo.isPublic()) && !cred.suspended()
	s.mu.Unlock()

	switch {
	case !known || user != "x-access-token":
		reply := gitFailure(http.StatusUnauthorized, "Invalid username or token.")
		reply.header.Set("WWW-Authenticate", `Basic realm="GitHub"`)
		return reply
	case !reaches || cred.perms.Contents < ReadAccess:
		return gitFailure(http.StatusNotFound, "Repository not found.")
	case r.Method == http.MethodGet && r.URL.Query().Get("service") != "git-upload-pack":
		return gitFailure(http.StatusForbidden, "Write access to repository not granted.")
	}
	if r.Method != http.MethodGet || r.Header.Get("Git-Protocol") != "version=2" {
		return uploadPack(repo.dir, r, body)
	}
	// Version 2 opens with capabilities and no refs, so one greeting serves all.
	if greeting := s.greeting.Load(); greeting != nil {
		return *greeting
	}
	greeting := uploadPack(repo.dir, r, body)
	if greeting.status == http.StatusOK && r.Context().Err() == nil {
		s.greeting.Store(&greeting)
	}
	return greeting
}

func uploadPack(dir gitDir, r *http.Request, body []byte) response {
	protocol := r.Header.Get("Git-Protocol")
	cmd := dir.command(r.Context(),
		"-c", "uploadpack.allowFilter=true", "-c", "uploadpack.allowAnySHA1InWant=true",
		"upload-pack", "--stateless-rpc", ".")
	cmd.Env = append(cmd.Env, "GIT_PROTOCOL="+protocol)
	cmd.Stdin = bytes.NewReader(body)
	cmd.WaitDelay = 5 * time.Second // when the client is killed, pack-objects may outlive its parent

	var preamble []byte
	contentType := "application/x-git-upload-pack-result"
	switch {
	case r.Method == http.MethodGet:
		cmd.Args = append(cmd.Args, "--advertise-refs")
		contentType = "application/x-git-upload-pack-advertisement"
		if !strings.Contains(protocol, "version=2") {
			preamble = []byte("001e# service=git-upload-pack\n0000")
		}
	case r.Header.Get("Content-Encoding") == "gzip":
		unzipped, err := gzip.NewReader(cmd.Stdin)
		if err != nil {
			return gitFailure(http.StatusBadRequest, err.Error())
		}
		cmd.Stdin = unzipped
	}
	// Git reports a refusal such as "not our ref" inside the protocol and then
	// fails, so whatever it printed is the answer.
	out, err := output(cmd)
	if err != nil && len(out) == 0 {
		return gitFailure(http.StatusInternalServerError, err.Error())
	}
	return rawResponse(http.StatusOK, contentType, append(preamble, out...))
}

func gitFailure(status int, message string) response {
	return rawResponse(status, "text/plain", []byte(message+"\n"))
}
