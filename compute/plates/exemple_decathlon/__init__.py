"""What the decathlon's page says before its report."""
