"""The double-click application, which `python run.py app` builds with PyInstaller."""
