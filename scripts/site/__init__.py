"""Build the course as a static web site. See docs/site.md."""
