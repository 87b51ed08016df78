# Tests of the packaged game on stand-ins for the machines that it is for. They need root on Debian or Ubuntu, and
# docs/platforms.md says what each does. Their systems and pictures are kept in target/machines.

.PHONY: console-test board-test wine-test machine-packages

MACHINE_TEST := python3 tools/machines

console-test: machine-packages release-x86_64-unknown-linux-gnu ## Play a party on a virtual party box.
	$(MACHINE_TEST)/console.py dist/beanfeast_$(VERSION)_amd64.deb

board-test: machine-packages release-aarch64-unknown-linux-gnu ## Draw every game on the Pi and Mali drivers.
	$(MACHINE_TEST)/board.py target/stage/aarch64-unknown-linux-gnu/beanfeast/beanfeast

wine-test: machine-packages release-x86_64-unknown-linux-gnu release-$(WINDOWS) ## Play Windows against Linux.
	$(MACHINE_TEST)/wine.py target/stage/$(WINDOWS)/beanfeast/beanfeast.exe \
	    target/stage/x86_64-unknown-linux-gnu/beanfeast/beanfeast

machine-packages:
	@sh packaging/system-packages.sh machines
