package hazard

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	homeFolder = lazy.Regexp(`^(?:/Users/|/home/|\\Users\\\\?)([\pL][\pL\pN._-]+(?: \p{Lu}\pL+)?)[/\\]`)
	// route opens a path in a web application, where "/home/" is a page.
	route = lazy.Regexp(`(?:\b(?:GET|POST|PUT|PATCH|DELETE) +|(?i:\.(?:get|post|put|patch|delete|push|goto)\(|(?:route|navigate|redirect)\w*[(: ]+|\b(?:href|to|url)[=:] ?)["'])$`)
	// opensPath tells a path on disk from the tail of an address or a route.
	opensPath   = lazy.Regexp(`(?:^|[^\w./}>\])@~-]|\b[A-Za-z]:\\?|file://|/mnt/[a-z])$`)
	standInName = lazy.Regexp(`(?i)^(?:your|some|test|example|sample|demo|foo|develop|x{2,})|^(?:my|the|dev)(?:$|[\d._-]|app|proj|self|home|acc|ops|box|mac)|user|name|用户|^first[._ -]?last$|^(?:张三|李四|小明)$|doe$|^j(?:ohn|ane)?[._ -]?smith$`)
	// Names that stand for anyone, and the accounts of common images and services.
	commonNames = strings.Fields(`me you alice bob carol charlie john jane jdoe joe admin administrator shared public default all guest person
		runner node ubuntu debian app apps claude agent sandbox vscode codespace jovyan linuxbrew pi git deploy vagrant docker www ec2-user
		jenkins circleci gitpod coder nonroot postgres oracle opc oai daytona bun deno sprite ssm-user centos fedora kali ansible hadoop spark airflow service worker build builder
		ci bot team other site work workspace project projects data dataset datasets model models weights cache logs tmp disk miniconda anaconda conda miniforge software tools zhangsan lisi`)
)

func homePath(s spot) (Hit, bool) {
	match := homeFolder.FindStringSubmatch(s.from())
	if match == nil || s.isRepeat(HomePath, match[0][:len(match[0])-1]) || !opensPath.MatchString(s.before()) || route.MatchString(s.before()) || standInName.MatchString(match[1]) ||
		isSharedFolder(match[0], match[1]) {
		return Hit{}, false
	}
	home := match[0][:len(match[0])-1]
	// On a server or in an image, the account is named after the product that the text is about.
	if strings.HasPrefix(home, "/home/") && !strings.Contains(s.from(), "/skills/") && s.namesElsewhere(" "+match[1], home) {
		return Hit{}, false
	}
	return s.hit(HomePath, len(home), home)
}

// isSharedFolder knows common names, numbered or not. Servers also keep software in /home, where no account has a capital.
func isSharedFolder(home, name string) bool {
	return slices.Contains(commonNames, strings.ToLower(strings.TrimRight(name, "0123456789"))) ||
		strings.HasPrefix(home, "/home/") && 'A' <= name[0] && name[0] <= 'Z'
}

var numericHost = lazy.Regexp(`^(?:://|@)(\d+\.\d+\.\d+\.\d+)(?:[^\w.]|\.\s|\.?$)`)

// logsIn tells user@host from package@version.
var logsIn = lazy.Regexp(`://|\b(?:ssh|scp|sftp|rsync|git|root)\b`)

func privateAddress(s spot) (Hit, bool) {
	match := numericHost.FindStringSubmatchIndex(s.from())
	if match == nil {
		return Hit{}, false
	}
	if s.text[s.at] == '@' && !logsIn.MatchString(s.before()) {
		return Hit{}, false
	}
	host := s.from()[match[2]:match[3]]
	address, err := netip.ParseAddr(host)
	if err != nil || !address.IsPrivate() || s.isRepeat(PrivateAddress, host) || isTutorialAddress(address.As4()) {
		return Hit{}, false
	}
	s.at += match[2]
	return s.hit(PrivateAddress, len(host), host)
}

// isTutorialAddress knows routers, emulators, Docker's bridge and the round numbers that examples use.
func isTutorialAddress(a [4]byte) bool {
	firstSubnet := a[2] <= 2 && (a[0] != 10 || a[1] <= 2)
	isRound := func(b byte) bool { return b <= 3 || b%10 == 0 }
	return firstSubnet && (a[3] <= 12 || a[3]%5 == 0 || slices.Contains([]byte{42, 99, 101, 102, 123, 254}, a[3])) ||
		(a[0] != 10 || isRound(a[1])) && isRound(a[2]) && isRound(a[3])
}

var (
	hostStart   = lazy.Regexp(`://(?:[^/@\s]+@)?([\w-]+(?:\.[\w-]+)+)$`)
	hostEnd     = lazy.Regexp(`^\.(?:internal|corp|intranet|lan)(?:(?:\.[\w-]+){2,}|[^\w.-]|\.\s|\.?$)`)
	standInHost = lazy.Regexp(`(?i)example|acme|contoso|company|domain|your|\bmy|docker|google|containers|\bec2\b|compute|railway|\bfoo\b|xxx`)
	// commonLabels could name a host of anyone's.
	commonLabels = strings.Fields(`api app apps admin auth db database cache redis postgres service services svc server backend gateway proxy registry vault git gitlab jenkins
		grafana prometheus metrics monitoring logs wiki docs mail vpn prod production staging dev test cluster local internal corp intranet lan com net org io`)
)

// privateHost wants a name of three parts or more, one of them its own: "api.prod.internal" is what an
// example would say. "api.internal.com" is a public name.
func privateHost(s spot) (Hit, bool) {
	end := strings.TrimRightFunc(hostEnd.FindString(s.from()), func(r rune) bool { return r > unicode.MaxASCII || !isLetter(byte(r)) })
	if end == "" || !strings.Contains(s.before(), "://") {
		return Hit{}, false
	}
	start := hostStart.FindStringSubmatch(s.before() + end)
	if start == nil || s.isRepeat(PrivateAddress, start[1]) || strings.Count(start[1], ".") < 2 || standInHost.MatchString(start[1]) ||
		!slices.ContainsFunc(strings.Split(start[1], "."), func(label string) bool { return !slices.Contains(commonLabels, label) }) {
		return Hit{}, false
	}
	s.at -= len(start[1]) - len(end)
	return s.hit(PrivateAddress, len(start[1]), start[1])
}
