package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// installer is the opening of a command that takes packages from a registry.
type installer struct {
	opening string
	// runs is set if only the first argument is a package, and the rest are that package's.
	runs bool
}

var installers = []installer{
	{"npx", true}, {"bunx", true}, {"uvx", true}, {"pnpm dlx", true}, {"yarn dlx", true}, {"npm exec", true}, {"pipx run", true}, {"uv tool run", true},
	{"docker run", true}, {"docker pull", true}, {"podman run", true},
	{"npm install", false}, {"npm i", false}, {"npm add", false}, {"pnpm add", false}, {"pnpm install", false}, {"pnpm i", false},
	{"yarn add", false}, {"yarn global add", false}, {"bun add", false}, {"bun install", false},
	{"pip install", false}, {"pip3 install", false}, {"pipx install", false}, {"uv add", false}, {"uv pip install", false}, {"uv tool install", false},
	{"poetry add", false}, {"conda install", false}, {"mamba install", false},
	{"go install", false}, {"go get", false}, {"cargo install", false}, {"cargo add", false}, {"gem install", false}, {"composer require", false},
	{"dotnet add package", false}, {"dotnet tool install", false}, {"brew install", false}, {"apt install", false}, {"apt-get install", false},
	{"dnf install", false}, {"yum install", false}, {"apk add", false}, {"winget install", false}, {"choco install", false}, {"scoop install", false},
}

var (
	// valueFlags take a value that is no package, and packageFlags one that is.
	valueFlags = strings.Fields(`-r --requirement -c --constraint --channel -e --editable -i --index-url --extra-index-url --index -f --find-links -t --target --prefix --registry
		--python --filter --features --version --git --path --group --tag -v --volume -w --workdir --name --env --env-file --network --platform --user -u --entrypoint --mount --gpus -n --source`)
	// proseWords show that a sentence goes on after the command.
	proseWords   = strings.Fields("and or to for if then in with first is are was it the a needed required fails failed before after on from")
	packageFlags = strings.Fields("--package --from --with")
	packageName  = lazy.Regexp(`^(@?[A-Za-z][\w.-]*(?:/[\w.-]+)*)(?:\[[\w,-]*\])?(?:[@=<>~!:].*)?$`)
	notAPackage  = lazy.Regexp(`(?i)^(?:packages?(?:[-_]?name)?|pkg|name|foo|image|x|(?:my|your|some)[-_]?(?:app|project|image|package|pkg|tool|lib)\w*|https?|git|file)$|\.(?:txt|whl|tgz|gz|py|sh|json|toml|deb)$|[._-]$`)
	embedded     = lazy.Regexp(`(?:["'\x60]|\b(?:[Rr]un|RUN|with) +|(?:^[\s-]*|[:：]|&&) *)((?:np[mx]|pnpm|yarn|bunx?|pip[3x]?|uvx?|brew|apt(?:-get)?|cargo|go|gem)\b[^;&|)\]\n]*)`)
	serverEntry  = lazy.Regexp(`"command":\s*"(npx|uvx|bunx)",\s*"args":\s*\[([^\]]*)\]`)
	dependencies = lazy.Regexp(`(?m)^(?:# )?dependencies = \[((?:"[^"]*"|[^\]"])*)\]`)
	quoted       = lazy.Regexp(`"([^"]*)"`)
)

// namesManager is a cheap test of whether a line may hold one of the installers.
func namesManager(line string) bool {
	return slices.ContainsFunc([]string{"install", " add", "npx", "unx", "uvx", " dlx", " run", " i ", " get", " pull", " exec", " require", "curl", "wget", "printenv"},
		func(word string) bool { return strings.Contains(line, word) })
}

func (s *scanner) addPackage(word string, offset int) {
	if match := packageName.FindStringSubmatch(word); match != nil && !notAPackage.MatchString(match[1]) {
		s.add(Package, match[1], offset)
	}
}

func (s *scanner) scanInstall(words []string, offset int) {
	if len(words) > 2 && strings.HasPrefix(words[0], "python") && words[1] == "-m" {
		words = words[2:]
	}
	// A server that an agent is to start follows two dashes.
	if i := slices.Index(words, "--"); i > 0 && slices.Contains(words[:i], "mcp") && i+1 < len(words) {
		words = words[i+1:]
	}
	opening := strings.Join(words[:min(len(words), 3)], " ") + " "
	if strings.HasPrefix(opening, "uv run ") || strings.HasPrefix(opening, "go run ") {
		for i, word := range words[1:] {
			if words[i] == "--with" || words[0] == "go" && strings.Contains(word, "@") {
				s.addPackage(word, offset)
			}
		}
	}
	i := slices.IndexFunc(installers, func(in installer) bool { return strings.HasPrefix(opening, in.opening+" ") })
	if i < 0 {
		return
	}
	arguments := words[min(len(words), strings.Count(installers[i].opening, " ")+1):]
	for j := 0; j < len(arguments); j++ {
		argument := arguments[j]
		switch {
		case argument == "--no-install" || strings.HasPrefix(argument, "#") || slices.Contains(proseWords, strings.ToLower(argument)):
			return
		case slices.Contains(packageFlags, argument) || argument == "-p" && words[0] == "npx":
			if j++; j < len(arguments) {
				s.addPackage(arguments[j], offset)
			}
			if argument != "--with" {
				return
			}
		case slices.Contains(valueFlags, argument) || argument == "-p":
			j++
		case !strings.HasPrefix(argument, "-"):
			if s.addPackage(argument, offset); installers[i].runs {
				return
			}
		}
	}
}

// scanEmbeddedCommand finds an install in a string, a list of arguments or a step of a workflow.
func (s *scanner) scanEmbeddedCommand(line string, start int) {
	if !namesManager(line) {
		return
	}
	for _, match := range embedded.FindAllStringSubmatch(line, -1) {
		command := match[1]
		if end := strings.IndexAny(command, ` "'`); end > 0 && command[end] != ' ' && !strings.Contains(command, `"args"`) {
			// The program stands alone in its string, so the next strings are its arguments.
			command = strings.NewReplacer(`", "`, " ", `', '`, " ", `", ["`, " ", `', ['`, " ").Replace(command)
		}
		if end := strings.IndexAny(command, "\"'`\\"); end >= 0 {
			command = command[:end]
		}
		s.scanInstall(strings.Fields(command), start)
	}
}

// scanDeclaredPackages reads the settings of an MCP server, and the dependencies of a Python project or script.
func (s *scanner) scanDeclaredPackages(text string, start int) {
	items := func(list string) (words []string) {
		for _, match := range quoted.FindAllStringSubmatch(list, -1) {
			words = append(words, match[1])
		}
		return words
	}
	if strings.Contains(text, `"args"`) {
		for _, at := range serverEntry.FindAllStringSubmatchIndex(text, -1) {
			s.scanInstall(append([]string{text[at[2]:at[3]]}, items(text[at[4]:at[5]])...), start+at[0])
		}
	}
	if strings.Contains(text, "dependencies = [") {
		for _, at := range dependencies.FindAllStringSubmatchIndex(text, -1) {
			for _, item := range items(text[at[2]:at[3]]) {
				name, _, _ := strings.Cut(item, " ")
				s.addPackage(name, start+at[0])
			}
		}
	}
}

func (s *scanner) scanRequirements(text string) {
	start := 0
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			s.addPackage(strings.TrimSuffix(words[0], ";"), start)
		}
		start += len(line)
	}
}

func (s *scanner) scanPackageJSON() {
	root, _ := jsondoc.Parse(s.doc) // A file that does not parse installs nothing.
	for _, key := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
		for _, member := range root.Get(key).Members() {
			s.addPackage(member.Key, member.KeyAt.Start)
		}
	}
}
