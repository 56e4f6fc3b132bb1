/* What any page with the viewer in it lists among its scripts, before its own. */
#pragma once

#define WEB_VIEWER_SCRIPTS "viewer.css", "viewer_elements.js", "viewer_controls.js", "viewer.js"
