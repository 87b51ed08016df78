# `make release`. docs/platforms.md lists what it writes and what it needs.

.PHONY: release check-vita check-macos

VITA := armv7-sony-vita-newlibeabihf
LINUX := x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu armv7-unknown-linux-gnueabihf
WINDOWS := x86_64-pc-windows-gnu
MACOS := aarch64-apple-darwin
SCRIPTS := packaging/release
# The targets that use the tools for other systems.
CROSS := release check-vita check-macos console-test board-test wine-test

$(CROSS): export VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
$(CROSS): export GLIBC = 2.28
$(CROSS): export TOOLS = $(CURDIR)/target/release-tools
$(CROSS): export RUST_FROM ?= $(if $(shell command -v micromamba),conda-forge,rustup)
$(CROSS): export PYTHONDONTWRITEBYTECODE = 1

release: $(addprefix release-,$(or $(TARGET),$(filter-out armv7-%,$(LINUX)) kit)) ## Write the packages to dist/.
	cd dist && sha256sum beanfeast* >SHA256SUMS

$(addprefix release-,$(LINUX)): release-%: | dist
	sh $(SCRIPTS)/toolchain.sh $* sh $(SCRIPTS)/linux.sh $*

release-$(WINDOWS): release-%: | dist
	sh $(SCRIPTS)/toolchain.sh $* sh $(SCRIPTS)/windows.sh $*

release-$(VITA): release-%: | dist
	sh $(SCRIPTS)/toolchain.sh $* sh $(SCRIPTS)/vita.sh $*

release-kit: | dist
	sh $(SCRIPTS)/need.sh cargo git python3
	rm -rf target/stage/beanfeast-porting-kit
	python3 $(SCRIPTS)/porting-kit.py target/stage/beanfeast-porting-kit
	sh $(SCRIPTS)/archive.sh target/stage/beanfeast-porting-kit beanfeast-$(VERSION)-porting-kit.tar.gz

release-%:
	$(error TARGET must be one of: $(LINUX) $(WINDOWS) $(VITA) kit)

dist:
	mkdir dist

check-vita: ## Type-check the game for the PS Vita, which needs no SDK.
	sh $(SCRIPTS)/toolchain.sh $(VITA) cargo check --locked --target $(VITA) --no-default-features --features client

# libopus and ufbx are C, which needs Apple's SDK. pkg-config is let answer for this system's SDL2, since nothing links.
check-macos: packages ## Type-check the game for Apple Silicon, with every feature that needs no SDK.
	PKG_CONFIG_ALLOW_CROSS=1 sh $(SCRIPTS)/toolchain.sh $(MACOS) \
	    cargo check --locked --target $(MACOS) --no-default-features --features gilrs,online
