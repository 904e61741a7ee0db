"""Pictures and scans."""
