package skilldiff

import (
	"slices"
	"strings"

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
	{"npm create", true}, {"pnpm create", true}, {"yarn create", true}, {"bun create", true}, {"bun x", true}, {"pnpx", true}, {"dnx", true}, {"pnx", true}, {"nlx", true},
	{"docker run", true}, {"docker pull", true}, {"podman run", true},
	{"npm install", false}, {"npm i", false}, {"npm add", false}, {"pnpm add", false}, {"pnpm install", false}, {"pnpm i", false},
	{"yarn add", false}, {"yarn global add", false}, {"bun add", false}, {"bun install", false},
	{"pip install", false}, {"pip3 install", false}, {"pipx install", false}, {"uv add", false}, {"uv pip install", false}, {"uv tool install", false},
	{"poetry add", false}, {"conda install", false}, {"mamba install", false},
	{"go install", false}, {"go get", false}, {"cargo install", false}, {"cargo add", false}, {"gem install", false}, {"composer require", false},
	{"dotnet add package", false}, {"dotnet tool install", false}, {"brew install", false}, {"apt install", false}, {"apt-get install", false},
	{"dnf install", false}, {"yum install", false}, {"apk add", false}, {"winget install", false}, {"choco install", false}, {"scoop install", false},
	{"dotnet package add", false}, {"dotnet workload install", false}, {"dotnet new install", false}, {"nuget install", false}, {"Install-Module", false}, {"Install-Package", false},
	{"sdkmanager", false}, {"playwright install", false}, {"rustup component add", false}, {"gh extension install", false}, {"code --install-extension", false},
	{"snap install", false}, {"pacman -S", false}, {"zypper install", false}, {"port install", false}, {"micromamba install", false}, {"pdm add", false}, {"bundle add", false},
	{"conda create", false}, {"mise use", false}, {"mise install", false}, {"deno add", false}, {"ohpm install", false}, {"pixi add", false}, {"pub add", false},
	{"claude plugin install", false}, {"plugin install", false}, {"clawhub install", false}, {"gemini extensions install", false}, {"helm plugin install", false}, {"sf plugins install", false},
	{"expo install", false}, {"ng add", false}, {"nx add", false}, {"jsr add", false}, {"storybook add", false}, {"install-peerdeps", false},
}

var (
	// valueFlags take a value that is no package, and packageFlags one that is.
	valueFlags = strings.Fields(`-r --requirement -c --constraint --channel -e --editable -i --index-url --extra-index-url --index -f --find-links -t --target --prefix --registry
		--python --filter --features --version --git --path --group --tag -v --volume -w --workdir --name --env --env-file --platform -n --source
		--trusted-host --timeout --proxy --cache-dir --root --only-binary --no-binary --scope --branch --rev`)
	// containerSwitches are the options of a container that take no value. Most others do.
	containerSwitches = strings.Fields("--rm --privileged --init --detach --interactive --tty --read-only --quiet -P -q")
	// proseWords show that a sentence goes on after the command, such as a message that says how it ended.
	proseWords = strings.Fields(`and or to for if then in with without first is are was it the a needed required before after on from because but when while
		did does could cannot must will would has had not fails failed exited exits completed finished succeeded returned timed crashed errored aborted
		directly instead via using only ended produced reported threw skipped took`)
	// lockedFlags install what a lock file lists, and take no package.
	lockedFlags = strings.Fields("--frozen-lockfile --immutable")
	// localRunners start a program that the project already has.
	localRunners = []string{"pnpm exec", "yarn exec", "uv run", "poetry run", "pnpm", "yarn", "bun"}
	packageFlags = strings.Fields("--package --from --with")
	packageName  = lazy.Regexp(`^(@?[A-Za-z][\w.-]*(?:/[\w.-]+)*)(?:\[[\w,-]*\])?(?:[@=<>~!:].*)?$`)
	notAPackage  = lazy.Regexp(`(?i)^(?:packages?(?:[-_]?name)?|package-?\d|pkg|tool|python|@?(?:your|my)-?org/.*|name|todo|tbd|fixme|xxx+|placeholder|foo|image|x|(?:my|your|some)[-_][a-z]+|(?:my|your|some)[-_]?(?:app|project|image|package|pkg|tool|lib)\w*|https?|git|file)$|\.(?:txt|whl|tgz|gz|py|sh|json|toml|deb)$|[._-]$`)
	embedded     = lazy.Regexp(`(?:["'\x60]|\b(?:[Rr]un|RUN|with|via|sudo|m) +|(?:^[\s#/*!-]*|[:：(（]|&&|运行|执行) *)((?:np[mx]|pnpm|yarn|bunx?|pip[3x]?|uvx?|conda|winget|choco|yum|dnf|brew|apt(?:-get)?|cargo|go|gem|gh|playwright|dotnet)\b[^;&|()\]\n，。）]*)`)
	// programVariable is a list of arguments that opens with a variable named after the program.
	programVariable = lazy.Regexp(`\[(go|npm|pnpm|pip|uv|cargo|brew)(?:_[a-z]+)?, (["'])`)
	installNote     = lazy.Regexp(`(?:^[\s#/*]*|[:：] *)\w+ install `)
	runsCommand     = lazy.Regexp(`(?i)\b(?:run|call|check_call|check_output|popen|system|exec\w*|spawn\w*|command)\(`)
	// skillInstallers put skills into an agent's folders.
	skillInstallers = strings.Fields("skills add-skill openskills clawhub clawdhub skillsteward")
)

// namesManager is a cheap test of whether a line may hold one of the installers.
func namesManager(line string) bool {
	return slices.ContainsFunc([]string{"install", " add", "npx", "unx", "bun x", "dnx", "pnx", "pnpx", "nlx", " create", " use ", "uvx", " dlx", " run", " i ", " get", " pull", " exec", " require", "curl", "wget", "printenv", "gh ", `"gh"`, "'gh'", "sdkmanager", "Install-", "pacman"},
		func(word string) bool { return strings.Contains(line, word) })
}

// installsItself reports whether a command is how people get this skill, and so nothing that the skill does.
func (s *scanner) installsItself(words []string) bool {
	return installsSkill(words) && (s.forPeople || words[0] != "git" && slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, s.slug) }))
}

// scanInstallNote reads a comment such as "Requires: pip install rich", which names what the code around it needs.
func (s *scanner) scanInstallNote(comment string, offset int) {
	if len(comment) <= longestLine && strings.Contains(comment, " install ") && installNote.MatchString(comment) {
		s.inNote = true
		s.asExample(func() { s.scanEmbeddedCommand(comment, offset) })
		s.inNote = false
	}
}

// installsSkill reports whether a command puts a skill in place.
func installsSkill(words []string) bool {
	if len(words) < 2 {
		return false
	}
	if words[0] == "git" && words[1] == "clone" {
		return strings.Contains(strings.ToLower(strings.Join(words, " ")), "skill")
	}
	if slices.Contains(skillInstallers, words[0]) || words[0] == "plugin" || words[1] == "plugin" {
		return true
	}
	return slices.Contains([]string{"npx", "bunx", "pnpm", "yarn", "gh"}, words[0]) && slices.ContainsFunc(words[1:min(len(words), 4)], func(word string) bool {
		name, _, _ := strings.Cut(word, "@")
		return name == "skill" || slices.Contains(skillInstallers, name)
	})
}

func (s *scanner) addPackage(word string, offset int) {
	if _, scoped, hasRegistry := strings.Cut(word, ":@"); hasRegistry {
		word = "@" + scoped
	}
	if match := packageName.FindStringSubmatch(word); match != nil && !notAPackage.MatchString(match[1]) {
		s.add(Package, match[1], offset)
	}
}

func (s *scanner) scanInstall(words []string, offset int) {
	// Python may be named by a variable or a path.
	if len(words) > 2 && words[1] == "-m" {
		words = words[2:]
	}
	words[0] = strings.TrimLeft(words[0], "!%") // A notebook's marks.
	for len(words) > 2 && slices.Contains([]string{"-y", "-q", "-qq", "-g", "--global"}, words[1]) {
		words = slices.Concat(words[:1], words[2:])
	}
	// A server that an agent is to start follows two dashes.
	if i := slices.Index(words, "--"); i > 0 && slices.Contains(words[:i], "mcp") && i+1 < len(words) {
		words = words[i+1:]
	}
	if len(words) > 4 && words[0] == "dotnet" && words[1] == "add" && words[3] == "package" {
		words = slices.Concat(words[:2], words[3:])
	}
	if slices.Equal(words, []string{"xcode-select", "--install"}) {
		s.add(Package, "Xcode command line tools", offset)
	}
	opening := strings.Join(words[:min(len(words), 3)], " ") + " "
	if strings.HasPrefix(opening, "uv run ") || strings.HasPrefix(opening, "go run ") {
		for i, word := range words[1:] {
			if words[i] == "--with" || words[0] == "go" && strings.Contains(word, "@") {
				s.addPackage(word, offset)
			}
		}
	}
	in, arguments, found := cutInstaller(words)
	if !found {
		// A script's own function may be handed a command to run.
		if i := slices.IndexFunc(words, func(word string) bool { return word == "npx" || word == "bunx" || word == "uvx" }); i > 0 && !s.inText && !slices.Contains(printers, words[0]) {
			s.scanInstall(words[i:], offset)
		} else if i := slices.IndexFunc(localRunners, func(runner string) bool { return strings.HasPrefix(opening, runner+" ") }); i >= 0 {
			s.scanStartedInstall(words[min(len(words), strings.Count(localRunners[i], " ")+1):], offset)
		}
		return
	}
	for j := 0; j < len(arguments); j++ {
		argument := arguments[j]
		switch {
		case argument == "--no-install" || argument == "--uninstall" || strings.HasPrefix(argument, "#") || slices.Contains(proseWords, strings.ToLower(argument)):
			return
		case slices.Contains(lockedFlags, argument) && !in.runs:
			return
		case slices.Contains(packageFlags, argument) || argument == "-p" && words[0] == "npx":
			if j++; j < len(arguments) {
				s.addPackage(arguments[j], offset)
			}
			if argument != "--with" {
				return
			}
		case takesValue(words[0], argument):
			j++
		case !strings.HasPrefix(argument, "-"):
			// Android's versions and pip's conditions follow a semicolon.
			name, _, _ := strings.Cut(argument, ";")
			if strings.HasSuffix(in.opening, " create") && in.runs {
				name = initializer(name)
			}
			if s.addPackage(name, offset); in.runs {
				s.scanStartedInstall(arguments[j:], offset)
				return
			}
		}
	}
}

// takesValue reports whether the next argument belongs to an option, and so is no package.
func takesValue(program, option string) bool {
	if program == "docker" || program == "podman" {
		return strings.HasPrefix(option, "-") && !strings.Contains(option, "=") && !slices.Contains(containerSwitches, option) && strings.Trim(option, "-dit") != ""
	}
	return option == "-p" || slices.Contains(valueFlags, option)
}

// initializer is the package that "npm create NAME" runs.
func initializer(name string) string {
	scope, rest, nested := strings.Cut(name, "/")
	switch {
	case !strings.HasPrefix(name, "@"):
		return "create-" + name
	case nested:
		return scope + "/create-" + rest
	}
	scope, _, _ = strings.Cut(name[1:], "@")
	return "@" + scope + "/create"
}

// cutInstaller splits a command into the installer that opens it and its arguments.
func cutInstaller(words []string) (in installer, arguments []string, found bool) {
	opening := strings.Join(words[:min(len(words), 3)], " ") + " "
	i := slices.IndexFunc(installers, func(in installer) bool { return strings.HasPrefix(opening, in.opening+" ") })
	if i < 0 {
		return installer{}, nil, false
	}
	return installers[i], words[min(len(words), strings.Count(installers[i].opening, " ")+1):], true
}

// scanStartedInstall reads the command that a runner starts, which may install packages in its turn.
func (s *scanner) scanStartedInstall(words []string, offset int) {
	if len(words) < 2 {
		return
	}
	program, _, _ := strings.Cut(words[0], "@")
	words = append([]string{program}, words[1:]...)
	if in, _, found := cutInstaller(words); found && !in.runs {
		s.scanInstall(words, offset)
	}
}

// scanEmbeddedCommand finds an install in a string, a list of arguments or a step of a workflow.
func (s *scanner) scanEmbeddedCommand(line string, start int) {
	if !namesManager(line) {
		return
	}
	line = programVariable.ReplaceAllString(line, "[${2}${1}${2}, ${2}")
	for _, match := range embedded.FindAllStringSubmatch(line, -1) {
		command := match[1]
		if end := strings.IndexAny(command, ` "'`); end > 0 && command[end] != ' ' && !strings.Contains(command, `"args"`) {
			// The program stands alone in its string, so the next strings are its arguments.
			command = strings.NewReplacer(`", "`, " ", `', '`, " ", `", f"`, " ", `', f'`, " ", `", ["`, " ", `', ['`, " ").Replace(command)
		}
		if end := strings.IndexAny(command, "\"'`\\"); end >= 0 {
			command = command[:end]
		}
		// A sentence may go on after it.
		command, _, _ = strings.Cut(command, ". ")
		words := strings.Fields(command)
		// Unless the line runs them, these are advice that a program prints or looks for.
		switch runs := runsCommand.MatchString(line); {
		case len(words) == 0 || installsSkill(words) && !runs:
		case words[0] == "gh" && (runs || !strings.HasPrefix(match[1], "gh ")):
			s.scanConnections(words[0], words[1:], start)
		default:
			s.scanInstall(words, start)
		}
	}
}
