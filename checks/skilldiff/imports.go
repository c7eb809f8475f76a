package skilldiff

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	pythonImport = lazy.Regexp(`^\s*(?:from ([\w.]+) import ([\w*(]+)|import ([\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*)\s*(?:#.*)?$)`)
	nodeImport   = lazy.Regexp(`(?:^\s*(?:import\b[^"'=]*|(?:export\b[^"'=]*|\} *)from )|\b(?:require|import)\()["'](?:npm:|jsr:)?((?:@[\w.-]+/)?\w[\w.-]*)(?:[/@][^"']*)?["']`)
)

// distributions are well-known Python packages whose module has another name.
var distributions = map[string]string{
	"PIL": "Pillow", "yaml": "PyYAML", "cv2": "opencv-python", "sklearn": "scikit-learn", "skimage": "scikit-image", "bs4": "beautifulsoup4",
	"docx": "python-docx", "pptx": "python-pptx", "dotenv": "python-dotenv", "dateutil": "python-dateutil", "frontmatter": "python-frontmatter",
	"fitz": "PyMuPDF", "jwt": "PyJWT", "serial": "pyserial", "git": "GitPython", "Bio": "biopython",
}

// scanImports finds the packages that a script loads, leaving out its language's own and those that isLocal knows.
func (s *scanner) scanImports(isLocal func(module string) bool) {
	extension := path.Ext(s.path)
	isNode := hasWord(".js .mjs .cjs .ts .mts", extension)
	// A shell script may hold a Python program.
	if !isNode && extension != "" && !hasWord(".py .sh .bash", extension) {
		return
	}
	start := 0
	add := func(name string) {
		if a, stands := s.ability(Package, name, start); stands {
			a.Imported = true
			s.found = append(s.found, a)
		}
	}
	for line := range strings.Lines(s.doc.Text) {
		switch {
		case len(line) > longestLine || isComment(line) || !strings.Contains(line, "import") && !strings.Contains(line, "require(") && !strings.Contains(line, "from "):
		case !isNode:
			for _, module := range pythonModules(line) {
				if top, _, _ := strings.Cut(module, "."); top != "" && top[0] != '_' && !hasWord(pythonLibrary, top) && !isLocal(top) {
					add(distributionOf(module))
				}
			}
		default:
			if match := nodeImport.FindStringSubmatch(line); match != nil && !hasWord(nodeLibrary, match[1]) && !strings.Contains(line, "import type") {
				add(match[1])
			}
		}
		start += len(line)
	}
}

func pythonModules(line string) (modules []string) {
	match := pythonImport.FindStringSubmatch(line)
	switch {
	case match == nil:
		return nil
	case match[1] != "":
		return []string{match[1] + "." + match[2]}
	}
	for item := range strings.SplitSeq(match[3], ",") {
		modules = append(modules, strings.Fields(item)[0])
	}
	return modules
}

func distributionOf(module string) string {
	parts := strings.Split(module, ".")
	// Many packages share these namespaces.
	if len(parts) > 1 && (parts[0] == "google" || parts[0] == "azure") {
		return parts[0] + "." + parts[1]
	}
	return cmp.Or(distributions[parts[0]], parts[0])
}

// localModules tells which of a script's imports lead to a file of the skill or, if the script changes where Python looks, of the library.
func (st *state) localModules(script string) func(module string) bool {
	if st.modules == nil {
		st.modules = modulesIn(st.skill.Files)
	}
	looksFurther := strings.Contains(script, "sys.path")
	return func(module string) bool { return st.modules[module] || looksFurther && st.library.modules()[module] }
}

// modulesIn lists the names under which Python may find the files.
func modulesIn(files []*skill.File) map[string]bool {
	modules := map[string]bool{}
	for _, file := range files {
		if stem, isPython := strings.CutSuffix(file.Path, ".py"); isPython {
			modules[path.Base(stem)], modules[path.Base(path.Dir(stem))] = true, true
		}
	}
	return modules
}

func hasWord(list, word string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

const pythonLibrary = `abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii binhex bisect builtins
	bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent configparser
	contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings
	ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc genericpath getopt getpass gettext
	glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
	linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt
	ntpath nturl2path numbers opcode operator optparse os ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib
	poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib
	resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd
	sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symbol symtable sys sysconfig
	syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback
	tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound
	wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`

const nodeLibrary = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs http http2 https
	inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url
	util v8 vm wasi worker_threads zlib bun`
