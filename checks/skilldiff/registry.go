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
	{"dotnet package add", false}, {"dotnet workload install", false}, {"dotnet new install", false}, {"nuget install", false}, {"Install-Module", false}, {"Install-Package", false},
	{"sdkmanager", false}, {"playwright install", false}, {"rustup component add", false}, {"gh extension install", false}, {"code --install-extension", false},
	{"snap install", false}, {"pacman -S", false}, {"zypper install", false}, {"port install", false}, {"micromamba install", false}, {"pdm add", false}, {"bundle add", false},
	{"expo install", false}, {"ng add", false}, {"nx add", false}, {"jsr add", false}, {"storybook add", false}, {"install-peerdeps", false},
}

var (
	// valueFlags take a value that is no package, and packageFlags one that is.
	valueFlags = strings.Fields(`-r --requirement -c --constraint --channel -e --editable -i --index-url --extra-index-url --index -f --find-links -t --target --prefix --registry
		--python --filter --features --version --git --path --group --tag -v --volume -w --workdir --name --env --env-file --network --platform --user -u --entrypoint --mount --gpus -n --source`)
	// proseWords show that a sentence goes on after the command, such as a message that says how it ended.
	proseWords = strings.Fields(`and or to for if then in with without first is are was it the a needed required before after on from because but when while
		did does could cannot must will would has had not fails failed exited exits completed finished succeeded returned timed crashed errored aborted
		ended produced reported threw skipped took`)
	// lockedFlags install what a lock file lists, and take no package.
	lockedFlags = strings.Fields("--frozen-lockfile --immutable")
	// localRunners start a program that the project already has.
	localRunners = []string{"pnpm exec", "yarn exec", "uv run", "poetry run", "pnpm", "yarn", "bun"}
	packageFlags = strings.Fields("--package --from --with")
	packageName  = lazy.Regexp(`^(@?[A-Za-z][\w.-]*(?:/[\w.-]+)*)(?:\[[\w,-]*\])?(?:[@=<>~!:].*)?$`)
	notAPackage  = lazy.Regexp(`(?i)^(?:packages?(?:[-_]?name)?|pkg|name|todo|tbd|fixme|xxx+|placeholder|foo|image|x|(?:my|your|some)[-_]?(?:app|project|image|package|pkg|tool|lib)\w*|https?|git|file)$|\.(?:txt|whl|tgz|gz|py|sh|json|toml|deb)$|[._-]$`)
	embedded     = lazy.Regexp(`(?:["'\x60]|\b(?:[Rr]un|RUN|with) +|(?:^[\s-]*|[:：]|&&) *)((?:np[mx]|pnpm|yarn|bunx?|pip[3x]?|uvx?|brew|apt(?:-get)?|cargo|go|gem|gh|playwright|dotnet)\b[^;&|)\]\n]*)`)
	serverEntry  = lazy.Regexp(`"command":\s*"(npx|uvx|bunx)",\s*"args":\s*\[([^\]]*)\]`)
	dependencies = lazy.Regexp(`(?m)^(?:# )?dependencies = \[((?:"[^"]*"|[^\]"])*)\]`)
	nugetEntry   = lazy.Regexp(`\bPackageReference\s+Include="([^"]+)"`)
	// computedInstall is pip's list of arguments ending in a variable.
	computedInstall = lazy.Regexp(`["']pip3?["'],\s*["']install["'](?:,\s*["'][^"'\n]*["'])*(?:,\s*\*?|\s*\]\s*\+\s*)([A-Za-z_]\w*)`)
	listedName      = lazy.Regexp(`["']([^"'\s]+)["']`)
	comprehension   = lazy.Regexp(`\bfor \w+(, *\w+)? in (\w+)`)
	runsCommand     = lazy.Regexp(`(?i)\b(?:run|call|check_call|check_output|popen|system|exec\w*|spawn\w*|command)\(`)
	// skillInstallers put skills into an agent's folders.
	skillInstallers = strings.Fields("skills add-skill openskills clawhub clawdhub skillsteward")
	quoted          = lazy.Regexp(`"([^"]*)"`)
)

// namesManager is a cheap test of whether a line may hold one of the installers.
func namesManager(line string) bool {
	return slices.ContainsFunc([]string{"install", " add", "npx", "unx", "uvx", " dlx", " run", " i ", " get", " pull", " exec", " require", "curl", "wget", "printenv", "gh ", `"gh"`, "'gh'", "sdkmanager", "Install-", "pacman"},
		func(word string) bool { return strings.Contains(line, word) })
}

// installsSkill reports whether a command puts a skill in place.
func installsSkill(words []string) bool {
	if len(words) < 2 {
		return false
	}
	if words[0] == "git" && words[1] == "clone" {
		return strings.Contains(strings.ToLower(strings.Join(words, " ")), "skill")
	}
	return slices.Contains([]string{"npx", "bunx", "pnpm", "yarn", "gh"}, words[0]) && slices.ContainsFunc(words[1:min(len(words), 4)], func(word string) bool {
		name, _, _ := strings.Cut(word, "@")
		return name == "skill" || slices.Contains(skillInstallers, name)
	})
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
		if i := slices.IndexFunc(localRunners, func(runner string) bool { return strings.HasPrefix(opening, runner+" ") }); i >= 0 {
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
		case argument == "--user" && !in.runs:
			// Only a container's takes a value.
		case slices.Contains(valueFlags, argument) || argument == "-p":
			j++
		case !strings.HasPrefix(argument, "-"):
			// Android's versions and pip's conditions follow a semicolon.
			name, _, _ := strings.Cut(argument, ";")
			if s.addPackage(name, offset); in.runs {
				s.scanStartedInstall(arguments[j:], offset)
				return
			}
		}
	}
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
	for _, match := range embedded.FindAllStringSubmatch(line, -1) {
		command := match[1]
		if end := strings.IndexAny(command, ` "'`); end > 0 && command[end] != ' ' && !strings.Contains(command, `"args"`) {
			// The program stands alone in its string, so the next strings are its arguments.
			command = strings.NewReplacer(`", "`, " ", `', '`, " ", `", ["`, " ", `', ['`, " ").Replace(command)
		}
		if end := strings.IndexAny(command, "\"'`\\"); end >= 0 {
			command = command[:end]
		}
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

// scanComputedInstalls finds the names that a program puts in a variable and then hands to pip.
func (s *scanner) scanComputedInstalls(text string, start int) {
	if !strings.Contains(text, "pip") {
		return
	}
	const maxInstalls = 5
	for _, install := range computedInstall.FindAllStringSubmatch(text, maxInstalls) {
		// A list of what is missing is usually filtered from a list of all that is needed.
		if source := s.scanList(text, start, install[1], false); source != nil {
			s.scanList(text, start, source[2], source[1] != "")
		}
	}
}

// scanList adds the names put in a variable; of pairs, which are a module and its package, the second.
// If the variable is filtered from another, it returns the match of comprehension.
func (s *scanner) scanList(text string, offset int, variable string, pairs bool) (source []string) {
	fills := []string{".append(", ".extend(", " = [", " = {", " += [", ` = "`, " = '", " in [", " in ("}
	for line := range strings.Lines(text) {
		rest, opens := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(line), "for "), variable)
		if opens && slices.ContainsFunc(fills, func(sign string) bool { return strings.HasPrefix(rest, sign) }) {
			if match := comprehension.FindStringSubmatch(rest); match != nil {
				source, rest = match, ""
			}
			for i, name := range listedName.FindAllStringSubmatch(rest, -1) {
				if !pairs || i%2 == 1 {
					s.addPackage(name[1], offset)
				}
			}
		}
		offset += len(line)
	}
	return source
}

// scanDeclaredPackages reads the settings of an MCP server, and the dependencies of a Python or .NET project.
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
	if strings.Contains(text, "PackageReference") {
		for _, at := range nugetEntry.FindAllStringSubmatchIndex(text, -1) {
			s.addPackage(text[at[2]:at[3]], start+at[0])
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
