"""Any tracker's table -> fixes. Columns are known by meaning and unit, never by vendor."""
