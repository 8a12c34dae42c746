"""The live panel: what a scene is, and the JavaScript and CSS that draw it."""
