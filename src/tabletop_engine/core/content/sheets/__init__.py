"""Cards in a workbook or a CSV file."""
