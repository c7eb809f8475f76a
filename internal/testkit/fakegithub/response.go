package fakegithub

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
)

const docsURL = "https://docs.github.com/rest"

// response is a finished reply. It is kept apart from the connection so that a
// fault can still take its place.
type response struct {
	status int
	header http.Header
	body   []byte
}

type errorJSON struct {
	Message          string        `json:"message"`
	Errors           []errorDetail `json:"errors,omitempty"`
	DocumentationURL string        `json:"documentation_url"`
}

type errorDetail struct {
	Code    string `json:"code"`
	Message string `json:"message,omitempty"`
}

func (r response) send(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body) // fails only when the client has gone
}

func rawResponse(status int, contentType string, body []byte) response {
	return response{status: status, header: http.Header{"Content-Type": {contentType}}, body: body}
}

func jsonResponse(status int, value any) response {
	return rawResponse(status, "application/json; charset=utf-8", marshal(value))
}

func marshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // every value is one of this package's plain structs
	}
	return data
}

func ok(value any) response      { return jsonResponse(http.StatusOK, value) }
func created(value any) response { return jsonResponse(http.StatusCreated, value) }
func notFound() response         { return failure(http.StatusNotFound, "Not Found") }

func failure(status int, message string) response {
	return jsonResponse(status, errorJSON{Message: message, DocumentationURL: docsURL})
}

func invalid(err error) response {
	return validationFailed(errorDetail{Code: "custom", Message: err.Error()})
}

func validationFailed(detail errorDetail) response {
	return jsonResponse(http.StatusUnprocessableEntity, errorJSON{
		Message:          "Validation Failed",
		Errors:           []errorDetail{detail},
		DocumentationURL: docsURL,
	})
}

// broken fails the test over a request that the fake cannot serve. Its status is
// one that no client retries.
func (s *Server) broken(format string, args ...any) response {
	message := "fakegithub: " + fmt.Sprintf(format, args...)
	s.t.Error(message)
	return failure(http.StatusNotImplemented, message)
}
