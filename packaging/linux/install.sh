#!/bin/sh
# Gives the bundle, where it stands, a menu entry, an icon and the .dhsheet file type for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
case $here in *[\"\`\$\\%]*) echo "Move the folder to a path without \" \` \$ \\ or %." >&2; exit 1 ;; esac
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/dhsheet.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/dhsheet.xml" "$data/mime/packages/"
{
    grep -v '^Exec=' "$here/dhsheet.desktop"
    printf 'Exec="%s/dhsheet" %%f\n' "$here"
} > "$data/applications/dhsheet.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "dhsheet is in the applications menu, and opens .dhsheet files."
