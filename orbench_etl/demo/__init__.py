"""The whole job, on a stand-in web."""
