package host_test

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
)

// listed is a skill as a host reports it.
type listed struct{ Name, Description string }

// listers ask each host for its skills. With install scripts off, the native programs are called directly.
var listers = map[host.ID]func(*sandbox) []listed{
	host.ClaudeCode: listClaudeCode,
	host.Codex:      listCodex,
	host.Gemini: func(s *sandbox) []listed {
		cmd := s.command(".bin/gemini", "skills", "list", "--all")
		cmd.Env = append(cmd.Env, "GEMINI_CLI_TRUST_WORKSPACE=true")
		return scrape(s.output(cmd), `(?m)^(.+) \[Enabled\].*\n  Description: ((?s:.*?))\n  Location: `)
	},
	"opencode": func(s *sandbox) []listed {
		cmd := s.command("opencode-linux-x64/bin/opencode", "debug", "skill")
		var skills []listed
		s.must(cmd, json.Unmarshal(s.output(cmd), &skills))
		return skills
	},
	"copilot-cli": func(s *sandbox) []listed {
		cmd := s.command("@github/copilot-linux-x64/copilot", "skill", "list", "--json")
		var skills []listed
		s.must(cmd, json.Unmarshal(s.output(cmd), &skills))
		return skills
	},
	"openclaw": func(s *sandbox) []listed {
		cmd := s.command(".bin/openclaw", "skills", "list", "--json")
		cmd.Env = append(cmd.Env, "OPENCLAW_WORKSPACE_DIR="+s.project)
		var answer struct{ Skills []listed }
		s.must(cmd, json.Unmarshal(s.output(cmd), &answer))
		return answer.Skills
	},
	"skills-cli": func(s *sandbox) []listed {
		out := s.output(s.command(".bin/skills", "add", s.project, "--list"))
		return scrape(out, `(?m)^│    (\S.*)\n│\n((?:│.*\S.*\n)+)`)
	},
}

// scrape reads a listing that is meant for people. The pattern captures a name and a description.
func scrape(out []byte, pattern string) (skills []listed) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(out), -1) {
		skills = append(skills, listed{match[1], strings.ReplaceAll(match[2], "│", "")})
	}
	return skills
}

func listClaudeCode(s *sandbox) (skills []listed) {
	var answer struct {
		Type     string
		Response struct {
			Response struct {
				Commands []struct {
					listed
					DescriptionEnding string
				}
			}
		}
	}
	s.converse(s.command("@anthropic-ai/claude-code-linux-x64/claude", "-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
		`{"type":"control_request","request_id":"1","request":{"subtype":"initialize"}}`+"\n",
		func(message json.RawMessage) bool {
			return json.Unmarshal(message, &answer) == nil && answer.Type == "control_response"
		})
	for _, command := range answer.Response.Response.Commands {
		skills = append(skills, listed{command.Name, html.UnescapeString(strings.TrimSuffix(command.Description, command.DescriptionEnding))})
	}
	return skills
}

func listCodex(s *sandbox) (skills []listed) {
	var answer struct {
		ID     int
		Result struct{ Data []struct{ Skills []listed } }
	}
	s.converse(s.command("@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex", "app-server"),
		`{"id":1,"method":"initialize","params":{"clientInfo":{"name":"skillsteward","version":"0"}}}
{"method":"initialized"}
{"id":2,"method":"skills/list","params":{}}
`, func(message json.RawMessage) bool { return json.Unmarshal(message, &answer) == nil && answer.ID == 2 })
	for _, folder := range answer.Result.Data {
		skills = append(skills, folder.Skills...)
	}
	return skills
}
