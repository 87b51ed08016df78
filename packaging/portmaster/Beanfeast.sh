#!/bin/bash
# shellcheck disable=SC1090,SC1091,SC2154 # control.txt is on the device, and sets the variables that are not set here.

# Each firmware has its own place for PortMaster. control.txt reads this variable.
for controlfolder in /opt/system/Tools /opt/tools "${XDG_DATA_HOME:-$HOME/.local/share}" /roms/ports; do
    controlfolder=$controlfolder/PortMaster
    [ -d "$controlfolder" ] && break
done
source "$controlfolder/control.txt"
[ -f "$controlfolder/mod_$CFW_NAME.txt" ] && source "$controlfolder/mod_$CFW_NAME.txt"
get_controls

GAMEDIR=/$directory/ports/beanfeast
game=$GAMEDIR/beanfeast.aarch64
cd "$GAMEDIR" || exit 1
exec >log.txt 2>&1
$ESUDO chmod +x "$game"

# Some firmware names a file of mappings instead, which the game reads too.
# gptokeyb maps no keys, and is there for Start+Select.
export SDL_GAMECONTROLLERCONFIG=$sdl_controllerconfig
$GPTOKEYB beanfeast.aarch64 -c ./beanfeast.gptk &
pm_platform_helper "$game"
"$game" --fullscreen --data-dir "$GAMEDIR/saves"
pm_finish
