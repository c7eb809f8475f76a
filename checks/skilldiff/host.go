package skilldiff

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	address     = lazy.Regexp(`(?i)\b(?:https?|wss?|ftp|ssh)://(?:[^\s/@"']+@)?([\w.${}<>%*-]+)`)
	remoteHost  = lazy.Regexp(`(?i)^(?:[\w.-]+@)?((?:[a-z0-9-]+\.)+[a-z0-9]+)(?:[:/]|$)`)
	programName = lazy.Regexp(`^[\w${}.-]+$`)
	hostName    = lazy.Regexp(`^(?:[a-z0-9-]+\.)+[a-z]{2,}$`)
	// Names that are reserved for examples or evidently made up, and those that only identify a schema.
	unreached = lazy.Regexp(`(?:^|[.-])(?:example|your\w*|(?:my|our)-?(?:app|site|company|org|service|api|domain|server)|acme|foo|(?:an)?other|attacker|evil|malicious|xxx+|domain|company|placeholder)[.-]|` +
		`\.(?:example|test|invalid|localhost|local|svc)$|^schemas?\.|(?:^|\.)(?:w3|json-schema|purl|openxmlformats)\.org$`)
	networkCall = lazy.Regexp(`(?i)\b(?:import (?:requests|httpx|aiohttp)|(?:requests|httpx|https?|session|client)\.(?:get|post|put|request|stream)|urllib\.request|urlopen|urlretrieve|axios|httpclient|net/http|invoke-(?:webrequest|restmethod))\b|\b(?:fetch|goto|websocket)\(|["'\x60](?:curl|wget)\b`)
	// Pages for people, and the names of XML namespaces.
	readingAddress = lazy.Regexp(`^[a-z]+://(?:(?:docs?|help|learn|support)\.|[^/\s]+/(?:\S*/)?(?:docs?|documentation|schemas?|blog|guides?|wiki)(?:[/"'\s]|$))`)
	// An address that is loaded or configured as a service is reached whatever else the file does.
	loadsAddress = lazy.Regexp(`(?i)(?:\bsrc=|@import\s*(?:url\()?|\bfrom\s+["']|\bimport\(|<link\b[^>]*href=|(?:base_?url|api_?(?:url|base)|endpoint)\w*["']?\s*[:=]\s*f?|\b(?:curl|wget)\s.*)["'\x60]?$`)
	readingLink  = lazy.Regexp(`(?i)(?:href=|\]\(|(?:docs?|help|home_?page|referer|origin|license|source|link|xmlns|schema|website|references?|guide)(?:_?url)?["']?\s*[:=]\s*\[?f?|(?:print|log|error|startswith|includes)\(+f?)["'\x60]?$`)
	fetchOrder   = lazy.Regexp(`(?i:\b(?:web_?)?fetch(?:es)?\b|\b(?:download|upload|send|post|submit)s?\b.*\b(?:from|to)\b|\bcalls?\b|\bendpoint\b|\bbase url\b|\bloads?:? *[<\x60]?$)|\b(?:GET|POST|PUT|PATCH|DELETE)\b|抓取|请求|调用|上传到|发送到|下载`)
	// Labels under which a reference page gives the addresses of a service, and addresses that look like one's.
	serviceLabel   = lazy.Regexp(`(?i)\bbase[ _-]?ur[li]s?\b|\bendpoints?\b|\bapi (?:base|root|url|host)s?\b|(?:接口|请求|基础|服务|API ?)地址|端点|\b(?:pip|pypi|npm|conda|apt|docker|package) (?:mirror|index|registry)|镜像源`)
	serviceAddress = lazy.Regexp(`^[a-z]+://(?:(?:[\w-]+[.-])?(?:api|rest|mcp)\.|[^/\s]+/(?:(?:api|rest|graphql|mcp)(?:/v\d|/?[\s\x60"'])|v\d[/\s\x60"']|(?:\S*/)?simple/?(?:[\s\x60"']|$)))`)
	signUp         = lazy.Regexp(`(?i)\b(?:register|registration|sign[ -]?up|log ?in)\b|\bat:? *$|注册|申请`)
	downloadOrder  = lazy.Regexp(`(?i)\bdownloads?\b|下载`)
	fileAddress    = lazy.Regexp(`^[a-z]+://[^/\s]+/[^\s#?]*(?:\.[A-Za-z]\w{0,7}(?:[\s?)>\x60]|[.,]\s|$)|[{<$])`)
	readingOrder   = lazy.Regexp(`(?i)\b(?:see|docs?|documentation|guide|reference|visit)\b|参见|参考|详见|文档`)

	clients = strings.Fields("curl wget http https xh aria2c websocat grpcurl Invoke-WebRequest Invoke-RestMethod iwr irm")
	// loaders take an address only to get something from it.
	loaders = strings.Fields("git pip pip3 uv uvx npm npx pnpm yarn bun deno helm kubectl docker brew cargo claude codex gemini")
	remotes = strings.Fields("ssh scp sftp rsync nc git")
	// githubCommands are the subcommands of gh that make requests.
	githubCommands = strings.Fields("api pr issue repo release run workflow gist search secret variable label project org auth codespace")
	// printers show an address or search for it.
	printers = strings.Fields("echo printf cat grep rg sed awk test [ open xdg-open start")
	// dataFlags are followed by what a client sends, which may hold addresses of its own.
	dataFlags = strings.Fields("-d --data --data-raw --data-binary --data-urlencode --json -H --header -F --form -e --referer -A -o --output -m --message")
)

// githubHost is what the program gh reaches.
const githubHost = "github.com"

// realHost puts a host in its usual form, and reports whether it is neither this machine nor made up.
func realHost(host string) (string, bool) {
	host = strings.TrimRight(strings.ToLower(host), ".")
	ip, err := netip.ParseAddr(host)
	return host, err == nil && !ip.IsLoopback() && !ip.IsUnspecified() || hostName.MatchString(host) && !unreached.MatchString(host)
}

func (s *scanner) addHost(host string, offset int) {
	if host, isReal := realHost(host); isReal {
		s.add(Host, host, offset)
	}
}

func (s *scanner) addHosts(text string, offset int) {
	for _, match := range address.FindAllStringSubmatch(text, -1) {
		s.addHost(strings.TrimRight(match[1], "}>"), offset)
	}
}

// scanConnections finds the hosts that a command reaches.
func (s *scanner) scanConnections(program string, arguments []string, offset int) {
	if program == "gh" && len(arguments) > 0 && slices.Contains(githubCommands, arguments[0]) {
		s.addHost(githubHost, offset)
		return
	}
	isClient := slices.Contains(clients, program)
	for i, argument := range arguments {
		if slices.Contains(printers, program) || i > 0 && slices.Contains(dataFlags, arguments[i-1]) || strings.HasPrefix(argument, "$(") {
			continue
		}
		remote := remoteHost.FindStringSubmatch(argument)
		switch at := address.FindStringIndex(argument); {
		case at != nil && (isClient || slices.Contains(loaders, program) && !strings.Contains(argument, " ")):
			s.addHosts(argument[:at[1]], offset)
		case at != nil && at[0] == 0 && (!s.inText || s.inShellBlock(offset)):
			// Any other program may only be handed the address, as a sample of its input.
			if reach := func() { s.addHosts(argument[:at[1]], offset) }; s.inText {
				s.asExample(reach)
			} else if programName.MatchString(program) {
				reach()
			}
		case remote != nil && isClient && strings.Contains(argument, "/"),
			remote != nil && slices.Contains(remotes, program) && (strings.Contains(argument, "@") && strings.Contains(argument, ":") || program == "nc" || program == "ssh" && !strings.Contains(argument, "/")):
			s.addHost(remote[1], offset)
		}
	}
}

func (s *scanner) inShellBlock(offset int) bool {
	language, _ := s.doc.CodeLanguageAt(offset)
	return slices.Contains(shellLanguages, language)
}

// scanAddresses reads a line of code. connects says whether the code around it makes any request.
func (s *scanner) scanAddresses(line string, start int, connects bool) {
	for _, at := range address.FindAllStringSubmatchIndex(line, -1) {
		before, host := line[max(0, at[0]-200):at[0]], line[at[2]:at[3]]
		if isInsideAddress(before) {
			continue
		}
		opensString := before != "" && strings.ContainsAny(before[len(before)-1:], "\"'`")
		isService := serviceAddress.MatchString(line[at[0]:])
		if loadsAddress.MatchString(before) || (opensString && connects || isService) && !readingLink.MatchString(before) && !readingAddress.MatchString(line[at[0]:]) {
			s.addHost(host, start+at[0])
		}
	}
}

// scanFetches finds the addresses that prose tells the agent to fetch or send to. Any other is a link for reading.
func (s *scanner) scanFetches(text string, start int) {
	if !strings.Contains(text, "://") {
		return
	}
	s.inProse = true
	for line := range strings.Lines(text) {
		language, _ := s.doc.CodeLanguageAt(start)
		if strings.Contains(line, "://") && len(line) <= longestLine && slices.Contains(plainLanguages, language) {
			for _, at := range address.FindAllStringSubmatchIndex(line, -1) {
				if !isInsideAddress(line[:at[0]]) {
					s.scanProseAddress(line[:at[0]], line[at[0]:], strings.TrimRight(line[at[2]:at[3]], ">*"), start+at[0])
				}
			}
		}
		start += len(line)
	}
	s.inProse = false
}

// scanProseAddress judges the address that opens rest, which follows onLine.
func (s *scanner) scanProseAddress(onLine, rest, host string, offset int) {
	before := s.leadTo(onLine, offset)
	forReading := readingOrder.MatchString(before) || readingAddress.MatchString(rest)
	// A service's address is written to be copied, and not as a link.
	isLiteral := (s.doc.InCode(offset) || strings.HasSuffix(onLine, "`") || strings.Trim(onLine, " -*") == "") && !forReading && !signUp.MatchString(before)
	switch {
	case isLiteral && serviceLabel.MatchString(before+"\n"+s.headingAt(offset)+"\n"+s.columnAt(offset)):
		s.declared = true
		s.addHost(host, offset)
		s.declared = false
	case isLiteral && serviceAddress.MatchString(rest):
		s.addHost(host, offset)
	case downloadOrder.MatchString(before) && !fileAddress.MatchString(rest):
		// It is a page from which a person picks a file.
	case fetchOrder.MatchString(before) && (!forReading || strings.Contains(strings.ToLower(before), "fetch")):
		s.addHost(host, offset)
	}
}

// isInsideAddress reports whether text ends within an address, so that another there is only a value in its query.
func isInsideAddress(text string) bool {
	return strings.Contains(text[strings.LastIndexAny(text, " \t\"'`()[]<>|,，、")+1:], "://")
}

// leadTo is the words that lead to an address: its sentence, or the line that introduces an address that stands alone.
func (s *scanner) leadTo(onLine string, offset int) string {
	if strings.Trim(onLine, " -*`<") == "" {
		for line := s.doc.LineAt(offset) - 1; line >= max(1, s.doc.LineAt(offset)-3); line-- {
			if text := strings.TrimSpace(s.doc.Line(line)); strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") {
				return text
			}
		}
		return ""
	}
	if s.doc.InCode(offset) {
		return onLine[strings.LastIndex(onLine, ". ")+1:]
	}
	if label := strings.LastIndex(onLine, "["); strings.HasSuffix(onLine, "](") && label >= 0 {
		// A link with a label is mostly for reading, so only its own clause or cell can say otherwise.
		start := 0
		for _, end := range []string{". ", "; ", "), ", "|", "。", "；"} {
			if i := strings.LastIndex(onLine[:label], end); i >= 0 {
				start = max(start, i+len(end))
			}
		}
		return onLine[start:label]
	}
	before, _ := passage.Sentence(s.doc, document.Span{Start: offset, End: offset + 1})
	return before
}
