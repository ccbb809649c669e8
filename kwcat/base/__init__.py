"""What every stage uses: errors, arrays, threads, progress and options."""
