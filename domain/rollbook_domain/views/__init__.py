"""What each seat may see: views, patches, commits and previews."""
