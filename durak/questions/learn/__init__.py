"""Teaching `master` some tables or an opponent, and what that gained."""
