"""What a node does under more load than it was sized for."""
