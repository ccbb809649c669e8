"""Asking a chat model. Nothing here is imported unless the user names one."""
