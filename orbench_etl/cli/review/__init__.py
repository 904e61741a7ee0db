"""The reviewer's commands."""
