# make          the weft command
# make test     every test; installs the outside programs that are missing
# make lint     go vet and golangci-lint
# make qor      area and clock rate on FPGAs, beside the best open cores
# make regress  co-simulations of every kind and mode
# make bench    the simulator against Verilator, and against the binary in BOOKSIM
# make dist     release archives for Linux, macOS and Windows, in dist/

.PHONY: build tools test lint qor regress bench dist clean
.DELETE_ON_ERROR:

build:
	go build -o weft ./cmd/weft

tools:
	@.ci/tools

test: tools
	go test -timeout 20m ./...

lint: .tools/golangci-lint-2.12/.installed
	go vet ./...
	$(<D)/bin/golangci-lint run ./...

qor: .tools/yosys-0.69/.installed tools
	PATH="$(CURDIR)/$(<D)/bin:$$PATH" go run ./tb/yosys/qor $(ARGS)

MATRIX = verilator/regress/all.yaml

regress: build tools
	./weft regress $(MATRIX) $(ARGS)

CASES = verilator/bench/meshes.yaml

bench: .tools/verilator-5.052/.installed build
	PATH="$(CURDIR)/$(<D)/bin:$$PATH" go run ./verilator/bench $(ARGS) $(CASES)

# Measurements depend on a tool's version, so those tools come from conda-forge,
# each into a folder of its own that is named NAME-VERSION.
.tools/%/.installed:
	@command -v micromamba >/dev/null || { echo "micromamba is not on PATH: install it to get $* from conda-forge" >&2; exit 1; }
	rm -rf $(@D)
	micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$(CURDIR)/$(@D)" $(shell echo $* | sed 's/-\([0-9]\)/=\1/')
	touch $@

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=weft-$(VERSION)-$$platform; \
		case $$platform in windows-*) format=zip;; *) format=tar.gz;; esac; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} go build -trimpath -ldflags="-s -X main.version=$(VERSION)" -o dist/bin/ ./cmd/weft; \
		git archive --prefix=$$name/ --add-file dist/bin/weft* -o dist/$$name.$$format HEAD LICENSE README.md docs; \
		rm -r dist/bin; \
	done
	cd dist && shasum -a 256 weft-* >SHA256SUMS

clean:
	rm -rf weft dist .tools
