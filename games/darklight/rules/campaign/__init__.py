"""The Advanced rules between Quests: Journeys and Settlements."""
