package fakegithub

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
)

const specVariable = "SKILLSTEWARD_OPENAPI"

// spec is GitHub's OpenAPI description: a check on the client that does not rest
// on this package's reading of the API. A nil spec accepts everything.
type spec struct {
	router routers.Router
}

// specFromEnv loads the description once per process, since that is slow.
var specFromEnv = sync.OnceValues(func() (*spec, error) {
	path := os.Getenv(specVariable)
	if path == "" {
		return nil, nil
	}
	loaded, err := loadSpec(path)
	if err != nil {
		return nil, fmt.Errorf("%s=%s: %w", specVariable, path, err)
	}
	return loaded, nil
})

func loadSpec(path string) (*spec, error) {
	loader := openapi3.NewLoader()
	doc, err := loader.LoadFromFile(path)
	if err != nil {
		return nil, err
	}
	// Many of GitHub's examples contradict their own schemas.
	if err := doc.Validate(loader.Context, openapi3.DisableExamplesValidation()); err != nil {
		return nil, err
	}
	router, err := gorillamux.NewRouter(doc)
	if err != nil {
		return nil, err
	}
	return &spec{router}, nil
}

func (s *spec) validate(ctx context.Context, request Request) error {
	if s == nil || request.Operation == graphQLRoute.operation {
		return nil
	}
	path := request.Path
	for _, resource := range []string{"/compare/", "/git/ref/"} {
		if repo, refs, found := strings.Cut(path, resource); found {
			// Branch names may hold slashes, which OpenAPI parameters cannot.
			path = repo + resource + strings.ReplaceAll(refs, "/", "%2F")
		}
	}
	// A client that hangs up must not look like a violation.
	ctx = context.WithoutCancel(ctx)
	r, err := http.NewRequestWithContext(ctx, request.Method, path+"?"+request.Query.Encode(), bytes.NewReader(request.Body))
	if err != nil {
		return err
	}
	r.Header = request.Header.Clone()
	route, params, err := s.router.FindRoute(r)
	if err != nil {
		return err
	}
	options := &openapi3filter.Options{SkipSettingDefaults: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	// The default message prints the whole schema.
	options.WithCustomSchemaErrorFunc(func(err *openapi3.SchemaError) string {
		return "/" + strings.Join(err.JSONPointer(), "/") + ": " + err.Reason
	})
	return openapi3filter.ValidateRequest(ctx, &openapi3filter.RequestValidationInput{
		Request: r, PathParams: params, Route: route, Options: options,
	})
}
