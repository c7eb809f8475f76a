package procedure

import (
	"path"
	"strings"
)

// weight is how much a command says about the procedure that it is in.
type weight uint8

const (
	// trivial commands are left out, and do not interrupt a run.
	trivial weight = iota
	// everyday commands are in anybody's work, and make no run on their own.
	everyday
	// vague commands mean nothing without the arguments that normalising removes.
	vague
	specific
)

func isTrivial(program string) bool {
	switch program {
	case "cd", "pushd", "popd", "pwd", "ls", "echo", "printf", "export", "set", "unset", "local", "read", "sleep", "clear",
		"true", "false", "exit", "return", "break", "continue", "shift", "test", "[", "[[", "mkdir", "touch",
		"for", "case", "esac", "fi", "done", "then", "else", "do":
		return true
	}
	return false
}

func isInterpreter(program string) bool {
	switch program {
	case "python", "python3", "node", "bash", "sh", "zsh", "ruby", "perl", "pwsh", "Rscript", "deno", "bun", "tsx", "uv", "npx", "source":
		return true
	}
	return false
}

func isScript(word string) bool {
	switch path.Ext(word) {
	case ".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1", ".R":
		return true
	}
	return false
}

func isUtility(program string) bool {
	switch program {
	case "cat", "cp", "mv", "rm", "ln", "chmod", "find", "grep", "rg", "sed", "awk", "head", "tail", "sort", "uniq", "wc", "cut", "tr",
		"tee", "xargs", "jq", "curl", "wget", "diff", "open", "date", "basename", "dirname", "mktemp", "which", "command":
		return true
	}
	return false
}

func isInstaller(program string) bool {
	switch program {
	case "npm", "pnpm", "yarn", "bun", "pip", "pip3", "pipx", "uv", "poetry", "conda", "mamba", "brew", "apt", "apt-get", "dnf", "yum",
		"gem", "bundle", "cargo", "go", "winget", "choco":
		return true
	}
	return false
}

func isWellKnown(program string) bool {
	switch program {
	case "git", "gh", "docker", "kubectl", "helm", "terraform", "aws", "az", "gcloud", "make", "ssh", "scp", "rsync", "tar", "sudo", "pytest",
		"systemctl", "journalctl", "podman", "docker-compose", "ansible-playbook", "psql", "mysql", "pg_dump", "redis-cli", "mvn", "gradle", "dotnet":
		return true
	}
	return strings.HasPrefix(program, "./") || isInterpreter(program) || isUtility(program) || isInstaller(program)
}

func isMethod(word string) bool {
	return word == "GET" || word == "POST" || word == "PUT" || word == "PATCH" || word == "DELETE"
}

func weigh(program string, arguments []string) weight {
	verb := ""
	if len(arguments) > 0 {
		verb = arguments[0]
	}
	switch {
	case program == "git":
		switch verb {
		case "add", "commit", "push", "pull", "status", "diff", "log", "show", "clone", "init", "checkout", "switch", "branch":
			return everyday
		}
	case isInstaller(program) && (verb == "install" || verb == "i" || verb == "add" || verb == "update" || verb == "pip"),
		verb == "--version", program == "source" && strings.HasSuffix(verb, "/activate"), verb == "-m" && len(arguments) > 1 && arguments[1] == "venv":
		return everyday
	case isUtility(program), program == "cmake", program == "make" && (verb == "" || verb == "install" || strings.HasPrefix(verb, "-j")),
		program == "gh" && verb == "api", isInterpreter(program) && (normalise(verb) == "" || verb == "-c" || verb == "-e" || verb == "-"):
		return vague
	}
	return specific
}
