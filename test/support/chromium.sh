#!/usr/bin/env bash
# Starts Chromium without the address bar's menus, whose drawing is most of the work of a new window.
# They are added to Playwright's own list, which keeps Chromium from calling home, since a second flag would replace it.
exec "$WRAPPED_CHROMIUM" "${@/#--disable-features=/--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,}"
