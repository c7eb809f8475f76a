package fakegithub

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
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
	return repo.serveFetch(r, body)
}

func (r *Repo) serveFetch(request *http.Request, body []byte) response {
	var out []byte
	var err error
	protocol, contentType := request.Header.Get("Git-Protocol"), "application/x-git-upload-pack-result"
	if request.Header.Get("Content-Encoding") == "gzip" {
		if body, err = gunzip(body); err != nil {
			return gitFailure(http.StatusBadRequest, err.Error())
		}
	}
	if request.Method == http.MethodGet {
		contentType = "application/x-git-upload-pack-advertisement"
		out, err = r.advertise(request.Context(), protocol)
	} else {
		out, err = r.answer(request.Context(), protocol, body)
	}
	// Git reports a refusal such as "not our ref" inside the protocol and then
	// fails, so whatever it printed is the answer.
	if err != nil && len(out) == 0 {
		return gitFailure(http.StatusInternalServerError, err.Error())
	}
	return rawResponse(http.StatusOK, contentType, out)
}

func gunzip(compressed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

func gitFailure(status int, message string) response {
	return rawResponse(status, "text/plain", []byte(message+"\n"))
}
