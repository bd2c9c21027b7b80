"""The offline report, `exports/report.html`."""
